package cli

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/text"
)

// parseCount reads a whole number in decimal, also written as 1e15 or 2^50.
// isNumber is false for any other word.
func parseCount(word string) (n int, isNumber bool, err error) {
	factor, base, exponent := word, "1", "1"
	if before, after, found := strings.Cut(strings.ToLower(word), "e"); found {
		factor, base, exponent = before, "10", after
	} else if before, after, found := strings.Cut(word, "^"); found {
		factor, base, exponent = "1", before, after
	}
	if !allDigits(factor) || !allDigits(base) || !allDigits(exponent) {
		return 0, false, nil
	}
	if len(word) < 40 && len(exponent) < 4 { // so that the power is quick to work out
		value := new(big.Int).Exp(decimal(base), decimal(exponent), nil)
		value.Mul(value, decimal(factor))
		if value.BitLen() <= 53 {
			return int(value.Int64()), true, nil
		}
	}
	return 0, true, usage("%s is too large: numbers must be below 2^53", text.Clip(word, 40))
}

func allDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func decimal(digits string) *big.Int {
	n, _ := new(big.Int).SetString(digits, 10) // the caller has checked the digits
	return n
}

// parseCounts reads "3" or "3,4,5". It returns nil for any other word.
func parseCounts(word string) (counts []int, err error) {
	for item := range strings.SplitSeq(strings.TrimSuffix(word, ","), ",") {
		n, isNumber, err := parseCount(strings.TrimSpace(item))
		if err != nil || !isNumber {
			return nil, err
		}
		if counts != nil && len(item) == 3 && item[0] == '0' {
			return nil, usage("%s is unclear: commas separate numbers, so write a large one without them", word)
		}
		counts = append(counts, n)
	}
	return counts, nil
}

// countFlag declares a flag that takes a whole number, written as a heap is.
// What it returns points to initial until the flag is given.
func countFlag(flags *pflag.FlagSet, name string, initial int, help string) *int {
	count := &initial
	flags.Func(name, help, func(word string) (err error) {
		*count, err = parseFlagCount(word)
		return err
	})
	return count
}

// valueFlag declares --value. What it returns points to nil until the flag is given.
func valueFlag(flags *pflag.FlagSet) **int {
	value := new(*int)
	flags.Func("value", "the positions with Grundy value `V`, in place of the P-positions", func(word string) error {
		n, err := parseFlagCount(word)
		*value = &n
		return err
	})
	return value
}

// parseFlagCount reads the number that follows a flag. Besides what parseCount
// reads, it takes Go's other ways to write one, such as +5, 1_000 and 0x10, but a
// leading zero alone never means octal.
func parseFlagCount(word string) (int, error) {
	n, isNumber, err := parseCount(strings.TrimPrefix(word, "+"))
	if isNumber {
		return n, err
	}
	other, err := strconv.ParseUint(strings.TrimPrefix(word, "+"), 0, 53)
	if err != nil {
		return 0, errors.New("want a whole number, 0 or more")
	}
	return int(other), nil
}
