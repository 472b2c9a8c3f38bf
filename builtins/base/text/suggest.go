package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that name is probably a slip for, or "". A longer
// name may be further off: by one edit for every three letters, and by three at most.
func Nearest(name string, candidates []string) string {
	const longestName = 60
	if len(name) > longestName {
		return ""
	}
	best, least := "", min(3, (len(name)+2)/3)+1
	typed := strings.ToLower(name)
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		if candidate == name || len(candidate) > longestName {
			continue
		}
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(typed, lower)
		if distance == 2 && sameLetters(typed, lower) {
			distance = 1 // two letters swapped
		}
		extends := best != "" && distance == least && strings.HasPrefix(lower, typed) // tokens, not taken, for token
		if (distance < least || extends) && distance < len(name) {
			best, least = candidate, distance
		}
	}
	return best
}

// sameLetters reports whether a and b differ only in the order of their bytes.
func sameLetters(a, b string) bool {
	x, y := []byte(a), []byte(b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

// Suggest returns `; did you mean "x"?`, or "" if no candidate is near.
func Suggest(name string, candidates []string) string {
	if near := Nearest(name, candidates); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// SuggestOrList is Suggest, but lists the candidates if none is near.
func SuggestOrList(name string, candidates []string) string {
	if hint := Suggest(name, candidates); hint != "" {
		return hint
	}
	return "; use " + Or(candidates)
}
