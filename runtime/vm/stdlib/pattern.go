package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/fault"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 5000

	// Ends of a capture that are no offsets.
	stillOpen    = -1
	positionOnly = -2
)

// A matcher matches one Lua pattern against one subject, by backtracking.
// Unlike gopher-lua's, it knows %f, and it stops when its job does.
type matcher struct {
	job      *limits.Job
	subject  string
	pattern  string
	captures []capture
	steps    int
}

type capture struct{ start, end int }

// find returns the first match that starts at from or, unless it is anchored, later. Without one, end is -1.
func (m *matcher) find(from int, anchored bool) (start, end int) {
	for start = from; start <= len(m.subject); start++ {
		m.captures = m.captures[:0]
		if end = m.match(start, 0, 0); end >= 0 || anchored {
			return start, end
		}
	}
	return start, -1
}

// captured returns the captures of the last match.
func (m *matcher) captured() []lua.LValue {
	out := make([]lua.LValue, len(m.captures))
	for i := range out {
		out[i] = m.result(i, 0, 0)
	}
	return out
}

// result returns capture i, from 0, or the whole match if there are no captures.
func (m *matcher) result(i, start, end int) lua.LValue {
	switch {
	case i == 0 && len(m.captures) == 0:
	case i >= len(m.captures):
		fault.Fail("invalid capture index")
	case m.captures[i].end == stillOpen:
		fault.Fail("unfinished capture")
	case m.captures[i].end == positionOnly:
		return lua.LNumber(m.captures[i].start + 1)
	default:
		start, end = m.captures[i].start, m.captures[i].end
	}
	return lua.LString(m.subject[start:end])
}

// results returns the captures or, if there are none, the whole match.
func (m *matcher) results(start, end int) []lua.LValue {
	if len(m.captures) == 0 {
		return []lua.LValue{m.result(0, start, end)}
	}
	return m.captured()
}

// match matches the pattern from p on against the subject from s on.
func (m *matcher) match(s, p, depth int) int {
	limits.Descend(depth)
	if depth > maxPatternDepth {
		fault.Fail("pattern too complex")
	}
	for s >= 0 && p < len(m.pattern) {
		m.steps++
		if m.steps%1024 == 0 {
			fault.Check(m.job.Stopped())
		}
		switch rest := m.pattern[p:]; {
		case strings.HasPrefix(rest, "()"):
			return m.open(capture{s, positionOnly}, p+2, depth)
		case rest[0] == '(':
			return m.open(capture{s, stillOpen}, p+1, depth)
		case rest[0] == ')':
			return m.close(s, p+1, depth)
		case rest == "$":
			if s < len(m.subject) {
				return -1
			}
			return s
		case strings.HasPrefix(rest, "%b"):
			s, p = m.balanced(s, rest), p+4
		case strings.HasPrefix(rest, "%f"):
			set := firstItem(rest[2:])
			s, p = m.frontier(s, set), p+2+len(set)
		case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
			s, p = m.backReference(s, int(rest[1])-'1'), p+2
		default:
			item := firstItem(rest)
			p += len(item)
			if p < len(m.pattern) && strings.IndexByte("?*+-", m.pattern[p]) >= 0 {
				return m.repeat(s, item, p, depth)
			}
			if !m.accepts(s, item) {
				return -1
			}
			s++
		}
	}
	return s
}

func (m *matcher) open(c capture, p, depth int) int {
	if len(m.captures) == maxCaptures {
		fault.Fail("too many captures")
	}
	m.captures = append(m.captures, c)
	end := m.match(c.start, p, depth+1)
	if end < 0 {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) close(s, p, depth int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].end != stillOpen {
		i--
	}
	if i < 0 {
		fault.Fail("invalid pattern capture")
	}
	m.captures[i].end = s
	end := m.match(s, p, depth+1)
	if end < 0 {
		m.captures[i].end = stillOpen
	}
	return end
}

// repeat matches item under the quantifier at p, and then the rest of the pattern.
func (m *matcher) repeat(s int, item string, p, depth int) int {
	quantifier := m.pattern[p]
	if quantifier == '-' {
		for ; ; s++ {
			if end := m.match(s, p+1, depth+1); end >= 0 || !m.accepts(s, item) {
				return end
			}
		}
	}
	longest := s
	for m.accepts(longest, item) && (quantifier != '?' || longest == s) {
		longest++
	}
	if quantifier == '+' {
		s++
	}
	for ; longest >= s; longest-- {
		if end := m.match(longest, p+1, depth+1); end >= 0 {
			return end
		}
	}
	return -1
}

// balanced matches %bxy.
func (m *matcher) balanced(s int, item string) int {
	if len(item) < 4 {
		fault.Fail("unbalanced pattern")
	}
	if s >= len(m.subject) || m.subject[s] != item[2] {
		return -1
	}
	for i, open := s+1, 1; i < len(m.subject); i++ {
		switch m.subject[i] {
		case item[3]:
			open--
			if open == 0 {
				return i + 1
			}
		case item[2]:
			open++
		}
	}
	return -1
}

// frontier matches %f[set].
func (m *matcher) frontier(s int, set string) int {
	if !strings.HasPrefix(set, "[") {
		fault.Fail("missing '[' after '%%f' in pattern")
	}
	var before, after byte
	if s > 0 {
		before = m.subject[s-1]
	}
	if s < len(m.subject) {
		after = m.subject[s]
	}
	if inSet(before, set) || !inSet(after, set) {
		return -1
	}
	return s
}

// backReference matches a copy of an earlier capture.
func (m *matcher) backReference(s, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].end == stillOpen {
		fault.Fail("invalid capture index")
	}
	c := m.captures[i]
	if c.end == positionOnly || !strings.HasPrefix(m.subject[s:], m.subject[c.start:c.end]) {
		return -1
	}
	return s + c.end - c.start
}

// firstItem returns the character, class or set that starts a pattern.
func firstItem(pattern string) string {
	switch {
	case pattern == "":
		return ""
	case pattern == "%":
		fault.Fail("malformed pattern (ends with '%%')")
	case pattern[0] == '%':
		return pattern[:2]
	case pattern[0] == '[':
		first := len(pattern) - len(strings.TrimPrefix(pattern[1:], "^"))
		for i := first; i < len(pattern); i++ {
			if pattern[i] == '%' {
				i++
			} else if pattern[i] == ']' && i > first {
				return pattern[:i+1]
			}
		}
		fault.Fail("malformed pattern (missing ']')")
	}
	return pattern[:1]
}

func (m *matcher) accepts(s int, item string) bool {
	if s >= len(m.subject) {
		return false
	}
	switch c := m.subject[s]; item[0] {
	case '.':
		return true
	case '%':
		return inClass(c, item[1])
	case '[':
		return inSet(c, item)
	default:
		return c == item[0]
	}
}

func inSet(c byte, set string) bool {
	members, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for members != "" {
		var found bool
		switch {
		case members[0] == '%' && len(members) > 1:
			found, members = inClass(c, members[1]), members[2:]
		case len(members) > 2 && members[1] == '-':
			found, members = members[0] <= c && c <= members[2], members[3:]
		default:
			found, members = members[0] == c, members[1:]
		}
		if found {
			return !negated
		}
	}
	return negated
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func inClass(c, class byte) bool {
	if !isLetter(class) {
		return c == class
	}
	var in bool
	switch class | 0x20 {
	case 'a':
		in = isLetter(c)
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = isDigit(c)
	case 'l':
		in = c-'a' < 26
	case 'p':
		in = c > ' ' && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		in = strings.IndexByte(coerce.Spaces, c) >= 0
	case 'u':
		in = c-'A' < 26
	case 'w':
		in = isLetter(c) || isDigit(c)
	case 'x':
		in = isDigit(c) || (c|0x20)-'a' < 6
	case 'z':
		in = c == 0
	default:
		return c == class
	}
	return in == (class >= 'a')
}
