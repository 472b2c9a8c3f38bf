package text

import (
	"regexp"
	"sync"
)

// LazyPattern compiles a pattern when it is first used, so that start-up does not pay for it.
func LazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
