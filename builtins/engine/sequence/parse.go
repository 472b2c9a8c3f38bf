package sequence

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"nimlab/builtins/base/text"
)

// A parser reads a quadratic written with + - * / ( ), sqrt and phi.
type parser struct {
	rest  string
	depth int
}

// parseSurd reads a formula such as "(5-sqrt(5))/2", in lower case.
func parseSurd(formula string) (surd, error) {
	const longest = 2000
	if len(formula) > longest {
		return surd{}, fmt.Errorf("it is longer than %d characters", longest)
	}
	p := parser{rest: strings.NewReplacer("φ", "phi", "√", "sqrt", "−", "-").Replace(formula)}
	x, err := p.sum()
	if err == nil && strings.TrimSpace(p.rest) != "" {
		err = p.unexpected("+, -, * or /")
	}
	return x, err
}

// accept consumes a token if it comes next.
func (p *parser) accept(token string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(p.rest), token)
	p.rest = rest
	return found
}

func (p *parser) unexpected(want string) error {
	if p.rest == "" {
		return fmt.Errorf("it ends where %s should come", want)
	}
	return fmt.Errorf("it has %q where %s should come", text.Clip(p.rest, 12), want)
}

func (p *parser) sum() (surd, error) {
	return p.chain(p.product, "+", surd.plus, "-", func(x, y surd) (surd, error) { return x.plus(y.neg()) })
}

func (p *parser) product() (surd, error) { return p.chain(p.factor, "*", surd.times, "/", surd.over) }

type operation func(x, y surd) (surd, error)

// chain reads operands joined by either of two operators.
func (p *parser) chain(operand func() (surd, error), sign string, do operation, other string, undo operation) (surd, error) {
	x, err := operand()
	for err == nil {
		operate := do
		if p.accept(other) {
			operate = undo
		} else if !p.accept(sign) {
			break
		}
		var y surd
		y, err = operand()
		if err == nil {
			x, err = operate(x, y)
		}
	}
	return x, err
}

// factor reads a number, phi, a sum in brackets, or a factor after a minus or sqrt.
func (p *parser) factor() (x surd, err error) {
	p.depth++
	if p.depth > 50 {
		return x, errors.New("it is nested too deeply")
	}
	defer func() { p.depth-- }()
	switch {
	case p.accept("-"):
		x, err = p.factor()
		if err == nil {
			x = x.neg()
		}
	case p.accept("phi"):
		x = surd{big.NewRat(1, 2), big.NewRat(1, 2), big.NewInt(5)}
	case p.accept("sqrt"):
		x, err = p.factor()
		if err == nil {
			x, err = x.sqrt()
		}
	case p.accept("("):
		x, err = p.sum()
		if err == nil && !p.accept(")") {
			err = p.unexpected("a closing bracket")
		}
	default:
		after := strings.TrimLeft(p.rest, "0123456789.")
		n, ok := parseDecimal(p.rest[:len(p.rest)-len(after)])
		if !ok {
			return x, p.unexpected("a number, sqrt or phi")
		}
		x, p.rest = rational(n), after
	}
	return x, err
}

// parseDecimal reads digits with at most one point among them.
func parseDecimal(number string) (*big.Rat, bool) {
	before, after, _ := strings.Cut(number, ".")
	if strings.Trim(before+after, "0123456789") != "" {
		return nil, false
	}
	digits, ok := new(big.Int).SetString(before+after, 10)
	if !ok {
		return nil, false
	}
	return new(big.Rat).SetFrac(digits, powerOfTen(len(after))), true
}

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }
