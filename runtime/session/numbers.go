package session

import (
	"errors"
	"math/big"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/engine/solve/proof"
)

var errNoNumber = errors.New("want a whole number, 0 or more")

// ParseWhole reads a whole number in decimal, also written as 1e15, 1.5e15 or 2^50.
func ParseWhole(word string) (*big.Int, error) {
	factor, fraction, base, exponent := word, "", "1", "1"
	if before, after, found := strings.Cut(strings.ToLower(word), "e"); found {
		factor, fraction, _ = strings.Cut(before, ".")
		base, exponent = "10", after
	} else if before, after, found := strings.Cut(word, "^"); found {
		factor, base, exponent = "1", before, after
	}
	if !allDigits(factor) || !allDigits(factor+fraction) || !allDigits(base) || !allDigits(exponent) {
		return nil, errNoNumber
	}
	const mostDigits = proof.MaxDigits
	if len(word) <= mostDigits && len(exponent) < 5 && len(base) < 40 { // so that the power is quick to work out
		value, _ := new(big.Rat).SetString(factor + "." + fraction + "0") // its digits have been checked
		value.Mul(value, new(big.Rat).SetInt(new(big.Int).Exp(decimal(base), decimal(exponent), nil)))
		if !value.IsInt() {
			return nil, Usage("%s is not a whole number", text.Clip(word, 40))
		}
		if len(value.Num().String()) <= mostDigits {
			return value.Num(), nil
		}
	}
	return nil, Usage("%s is too large: no number may have more than %d digits", text.Clip(word, 40), mostDigits)
}

// ParseCount is ParseWhole for a number below 2^53.
func ParseCount(word string) (int, error) {
	whole, err := ParseWhole(word)
	if err != nil {
		return 0, err
	}
	counts, err := toCounts(word, huge.Heaps{whole})
	return counts[0], err
}

// toCounts converts the numbers of a word. It refuses any from 2^53 up, and leaves 0 in its place.
func toCounts(word string, wholes huge.Heaps) (counts []int, err error) {
	counts = make([]int, len(wholes))
	for i, whole := range wholes {
		if whole.BitLen() > 53 {
			err = Usage("%s is too large: here numbers must be below 2^53", text.Clip(word, 40))
		} else {
			counts[i] = int(whole.Int64())
		}
	}
	return counts, err
}

func allDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func decimal(digits string) *big.Int {
	n, _ := new(big.Int).SetString(digits, 10) // the caller has checked the digits
	return n
}

// ParseCounts reads "3" or "3,4,5". It returns nil for any other word.
func ParseCounts(word string) ([]int, error) {
	wholes, err := parseWholes(word)
	if wholes == nil {
		return nil, err
	}
	return toCounts(word, wholes)
}

// parseWholes is ParseCounts for numbers of any size.
func parseWholes(word string) (wholes huge.Heaps, err error) {
	for item := range strings.SplitSeq(strings.TrimSuffix(word, ","), ",") {
		whole, err := ParseWhole(strings.TrimSpace(item))
		if errors.Is(err, errNoNumber) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if wholes != nil && len(item) == 3 && item[0] == '0' {
			return nil, Usage("%s is unclear: commas separate numbers, so write a large one without them", word)
		}
		wholes = append(wholes, whole)
	}
	return wholes, nil
}
