package text

import (
	"fmt"
	"strconv"
)

// Ranges is some whole numbers, as the first and last of each run of them.
type Ranges [][2]int

// RangesOf gathers ascending numbers into ranges.
func RangesOf(numbers []int) (ranges Ranges) {
	for _, n := range numbers {
		if last := len(ranges) - 1; last >= 0 && n <= ranges[last][1]+1 {
			ranges[last][1] = n
		} else {
			ranges = append(ranges, [2]int{n, n})
		}
	}
	return ranges
}

// Spell writes each range, short ones number by number. It leaves out
// the middle of a long list.
func (ranges Ranges) Spell(dash string) (texts []string) {
	const most = 12
	for _, r := range ranges {
		if r[1]-r[0] >= 4 {
			texts = append(texts, fmt.Sprint(r[0], dash, r[1]))
			continue
		}
		for n := r[0]; n <= r[1]; n++ {
			texts = append(texts, strconv.Itoa(n))
		}
	}
	if len(texts) > most {
		texts = append(texts[:most-2], "...", texts[len(texts)-1])
	}
	return texts
}

// Count gives "1 token" or "1, 2 or 3 tokens".
func (ranges Ranges) Count(noun string) string {
	numbers := Or(ranges.Spell(" to "))
	if numbers == "1" {
		return "1 " + noun
	}
	return numbers + " " + noun + "s"
}
