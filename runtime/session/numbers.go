package session

import (
	"math/big"
	"strings"

	"nimlab/builtins/base/text"
)

// ParseCount reads a whole number in decimal, also written as 1e15, 1.5e15 or 2^50.
// isNumber is false for any other word.
func ParseCount(word string) (n int, isNumber bool, err error) {
	factor, fraction, base, exponent := word, "", "1", "1"
	if before, after, found := strings.Cut(strings.ToLower(word), "e"); found {
		factor, fraction, _ = strings.Cut(before, ".")
		base, exponent = "10", after
	} else if before, after, found := strings.Cut(word, "^"); found {
		factor, base, exponent = "1", before, after
	}
	if !allDigits(factor) || !allDigits(factor+fraction) || !allDigits(base) || !allDigits(exponent) {
		return 0, false, nil
	}
	if len(word) < 40 && len(exponent) < 4 { // so that the power is quick to work out
		value, _ := new(big.Rat).SetString(factor + "." + fraction + "0") // its digits have been checked
		value.Mul(value, new(big.Rat).SetInt(new(big.Int).Exp(decimal(base), decimal(exponent), nil)))
		if !value.IsInt() {
			return 0, true, Usage("%s is not a whole number", word)
		}
		if value.Num().BitLen() <= 53 {
			return int(value.Num().Int64()), true, nil
		}
	}
	return 0, true, Usage("%s is too large: numbers must be below 2^53", text.Clip(word, 40))
}

func allDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func decimal(digits string) *big.Int {
	n, _ := new(big.Int).SetString(digits, 10) // the caller has checked the digits
	return n
}

// ParseCounts reads "3" or "3,4,5". It returns nil for any other word.
func ParseCounts(word string) (counts []int, err error) {
	for item := range strings.SplitSeq(strings.TrimSuffix(word, ","), ",") {
		n, isNumber, err := ParseCount(strings.TrimSpace(item))
		if err != nil || !isNumber {
			return nil, err
		}
		if counts != nil && len(item) == 3 && item[0] == '0' {
			return nil, Usage("%s is unclear: commas separate numbers, so write a large one without them", word)
		}
		counts = append(counts, n)
	}
	return counts, nil
}
