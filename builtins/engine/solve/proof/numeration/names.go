package numeration

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The largest systems that can be named. An automaton's edges grow as a power of the number of digits.
const (
	maxBase = 16
	maxP    = 12
)

// Catalogue lists the systems worth trying for an unknown set, the more familiar first.
// It leaves out those, such as base 4, whose root is a power of another's, since they
// recognise the same sets.
func Catalogue() []*System {
	systems := []*System{Base(2), Zeckendorf(), Base(3), Base(5), Base(6), Base(7), Tribonacci()}
	// The roots of these are phi squared, phi cubed, phi to the fourth, and the square of Q(2,1)'s.
	powers := map[[2]int]bool{{3, -1}: true, {4, 1}: true, {7, -1}: true, {6, -1}: true}
	for p := 2; p <= 7; p++ {
		for q := 2 - p; q <= p; q++ {
			if q != 0 && !powers[[2]int{p, q}] {
				systems = append(systems, Quadratic(p, q))
			}
		}
	}
	return systems
}

// Units lists the systems Q(p,1) and Q(p,-1), the smaller first. They are the ones for Beatty sequences.
func Units() (systems []*System) {
	for p := 1; p <= maxP; p++ {
		if p >= 3 {
			systems = append(systems, Quadratic(p, -1))
		}
		systems = append(systems, Quadratic(p, 1))
	}
	return systems
}

// Parse returns the system with some name. Letter case and spaces do not matter.
func Parse(name string) (*System, error) {
	baseName, quadraticName := regexp.MustCompile(`^(?:base)?(\d{1,9})$`), regexp.MustCompile(`^q\(?(\d{1,9}),(-?\d{1,9})\)?$`)
	plain := strings.ToLower(strings.Join(strings.Fields(name), ""))
	switch plain {
	case "zeckendorf", "fibonacci":
		return Zeckendorf(), nil
	case "tribonacci":
		return Tribonacci(), nil
	}
	if match := baseName.FindStringSubmatch(plain); match != nil {
		base, _ := strconv.Atoi(match[1]) // the pattern allows only a short number
		if base < 2 || base > maxBase {
			return nil, fmt.Errorf("got base %d, want a base from 2 to %d", base, maxBase)
		}
		return Base(base), nil
	}
	if match := quadraticName.FindStringSubmatch(plain); match != nil {
		p, _ := strconv.Atoi(match[1])
		q, _ := strconv.Atoi(match[2])
		if p > maxP || q == 0 || q > p || q < 0 && -q > p-2 {
			return nil, fmt.Errorf("got Q(%d,%d), want p <= %d, and 1 <= q <= p or 1 <= -q <= p - 2", p, q, maxP)
		}
		return Quadratic(p, q), nil
	}
	return nil, fmt.Errorf(`got %q, want a name such as "base 2", "Zeckendorf", "Tribonacci" or "Q(3,2)"`, name)
}
