package partizan

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
)

// Parse reads what Text writes, and the other usual spellings: sums and differences,
// decimals, arrows, "+-1" for {1|-1}, and "{2|1||0}" for {{2|1}|0}.
func (c *Calculator) Parse(job *limits.Job, text string) (Value, error) {
	p := parser{Calculator: c, rest: plainSigns.Replace(text)}
	return run(job, c, func() Value {
		v := p.sum()
		if p.skipSpace(); p.rest != "" {
			p.want("the end")
		}
		return v
	})
}

var plainSigns = strings.NewReplacer("↑", "^", "↓", "v", "⇑", "^^", "⇓", "vv", "∗", "*", "−", "-", "±", "+-", "‖", "||")

// A parser reads from the front of rest.
type parser struct {
	*Calculator
	rest  string
	depth int
}

func (p *parser) skipSpace() { p.rest = strings.TrimSpace(p.rest) }

func (p *parser) takes(sign string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, sign)
	return found
}

func (p *parser) want(what string) {
	if p.rest == "" {
		p.check(fmt.Errorf("the text ends where %s should come", what))
	}
	p.check(fmt.Errorf("got %.20q, want %s", p.rest, what))
}

func (p *parser) sum() Value {
	for total := p.term(); ; {
		switch p.skipSpace(); {
		case strings.HasPrefix(p.rest, "+"): // which may begin "+-"
			total = p.add(total, p.term())
		case p.takes("-"):
			total = p.add(total, p.negative(p.term()))
		default:
			return total
		}
	}
}

func (p *parser) term() Value {
	p.step()
	if p.depth++; p.depth > MaxDepth+1 {
		p.check(errTooDeep)
	}
	defer func() { p.depth-- }()
	switch {
	case p.takes("+-"):
		v := p.term()
		return p.of([]Value{v}, []Value{p.negative(v)})
	case p.takes("+"):
		return p.term()
	case !simpleValue.MatchString(p.rest) && p.takes("-"):
		return p.negative(p.term())
	case p.takes("{"):
		return p.options()
	case p.takes("("):
		v := p.sum()
		if !p.takes(")") {
			p.want(`")"`)
		}
		return v
	}
	return p.simple()
}

// simpleValue is a number, ups or downs, and a star, of which one at least is there. A
// minus sign that subtracts nothing belongs to the number alone: -1^ is -1 + ^.
var simpleValue = regexp.MustCompile(`^(?:-?\.?\d|[\^v*])`)

var simpleParts = regexp.MustCompile(`^(-?(?:\d+/\d+|\d*\.\d+|\d+))?(?:([\^v])(\d+)|(\^+|v+))?(\*(\d*))?`)

func (p *parser) simple() Value {
	if !simpleValue.MatchString(p.rest) {
		p.want("a value such as 3/4, *2, ^ or {1|0}")
	}
	parts := simpleParts.FindStringSubmatch(p.rest)
	p.rest = p.rest[len(parts[0]):]
	ups, star := p.count(parts[3], len(parts[4])), p.count(parts[6], len(parts[5]))
	if strings.Contains(parts[0], "v") {
		ups = -ups
	}
	return upsAndStar(ups, star).shifted(p.number(parts[1]))
}

// count reads the digits after an arrow or a star.
func (p *parser) count(digits string, without int) int {
	if digits == "" {
		return without
	}
	n, err := strconv.ParseUint(digits, 10, 53)
	if err != nil {
		p.check(fmt.Errorf("%s is too large for ups or a star: the limit is 2^53", digits))
	}
	return int(n)
}

func (p *parser) number(text string) dyadic {
	top, bottom, _ := strings.Cut(text, "/")
	if units, decimals, found := strings.Cut(text, "."); found {
		top, bottom = units+decimals, "1"+strings.Repeat("0", len(decimals))
	}
	numerator, denominator := new(big.Int), big.NewInt(1)
	if top != "" {
		numerator.SetString(top, 10)
	}
	if bottom != "" {
		denominator.SetString(bottom, 10)
	}
	halvings := denominator.TrailingZeroBits()
	odd := denominator.Rsh(denominator, halvings)
	if odd.Sign() == 0 || new(big.Int).Rem(numerator, odd).Sign() != 0 {
		p.check(fmt.Errorf("no finite game is worth %s: the denominator must be a power of 2", text))
	}
	return dyadicOf(numerator.Quo(numerator, odd), int(halvings))
}

// options reads what follows "{": lists of values, with bars between them.
func (p *parser) options() Value {
	var lists [][]Value
	var bars []int
	for {
		var list []Value
		for p.skipSpace(); len(list) == 0 && !strings.HasPrefix(p.rest, "|") && !strings.HasPrefix(p.rest, "}") || len(list) > 0 && p.takes(","); {
			list = append(list, p.sum())
		}
		lists = append(lists, list)
		if len(bars) > 0 && p.takes("}") {
			return p.splitAtLongest(lists, bars)[0]
		}
		after := strings.TrimLeft(p.rest, "|")
		if after == p.rest {
			p.want([]string{`"," or "|"`, `",", "|" or "}"`}[min(1, len(bars))])
		}
		bars, p.rest = append(bars, len(p.rest)-len(after)), after
	}
}

// splitAtLongest returns the one list if there are no bars, and else the game whose sides the longest run of bars parts.
func (p *parser) splitAtLongest(lists [][]Value, bars []int) []Value {
	if len(bars) == 0 {
		return lists[0]
	}
	longest := slices.Max(bars)
	i := slices.Index(bars, longest)
	if slices.Contains(bars[i+1:], longest) {
		p.check(fmt.Errorf("%q comes twice in one pair of braces; add braces, or a longer run of bars", strings.Repeat("|", longest)))
	}
	return []Value{p.of(p.splitAtLongest(lists[:i+1], bars[:i]), p.splitAtLongest(lists[i+1:], bars[i+1:]))}
}
