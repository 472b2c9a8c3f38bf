package theorem

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/pattern"
)

// Each description is worded once, with its mathematics between dollar signs and in the
// symbols below. These two turn that into plain text, and into LaTeX.
var (
	plain = strings.NewReplacer("$", "", "≤", "<=", "≥", ">=", "⊕", "XOR", "·", "*", "…", "...",
		"⌊", "floor(", "⌋", ")", "√{", "sqrt(", "}", ")", "φ", "phi", "α", "alpha", "β", "beta")
	latex = strings.NewReplacer("≤", `\le`, "≥", `\ge`, "⊕", `\oplus`, "·", " ", "…", `\ldots`,
		"⌊", `\lfloor `, "⌋", `\rfloor`, "√", `\sqrt`, "φ", `\varphi`, "α", `\alpha`, "β", `\beta`)
)

// A wording has the nouns for a set's members and for their entries.
type wording struct {
	arity         int
	member, entry string
}

// letter names an entry.
func letter(i int) string { return string(rune('a' + i)) }

func letters(arity int) string {
	names := make([]string, arity)
	for i := range names {
		names[i] = letter(i)
	}
	return strings.Join(names, ", ")
}

// words completes the sentence "They are ...".
func (w wording) words(d *pattern.Description) string {
	words := w.shape(d.Shape)
	var changes []string
	if d.Added != nil {
		changes = append(changes, "with "+tuples(d.Added))
	}
	if d.Removed != nil {
		changes = append(changes, "without "+tuples(d.Removed))
	}
	switch {
	case d.Shape == nil && d.Added == nil:
		return "no " + w.member + "s at all"
	case d.Shape == nil:
		words = "only " + tuples(d.Added)
	case changes != nil:
		words += ", but " + strings.Join(changes, ", and ")
	}
	if d.Divisor == 1 {
		return words
	}
	return fmt.Sprintf("the %ss that, when each %s is divided by %d and rounded down, become one of these: %s", w.member, w.entry, d.Divisor, words)
}

func plural(noun string) string { return strings.Replace(noun+"s", "ys", "ies", 1) }

func tuples(list [][]*big.Int) string {
	var phrases []string
	for _, tuple := range list {
		phrases = append(phrases, "$"+proof.Phrase(tuple)+"$")
	}
	return text.And(phrases)
}

func (w wording) shape(shape any) string {
	switch shape := shape.(type) {
	case pattern.Cases:
		return w.cases(shape)
	case pattern.Xor:
		return w.xor(shape)
	case pattern.Beatty:
		return beatty(shape)
	case pattern.Recurrence:
		return w.recurrence(shape)
	case pattern.ShiftedDigits:
		return fmt.Sprintf("$(0, 0)$ and the %ss in which, written in %s, one %s's digits end in an even number of zeros, "+
			"and the other's are the same with one more zero", w.member, shape.System.Name, w.entry)
	case pattern.PlaceValues:
		return placeValues(shape.System)
	case pattern.Period:
		return w.period(shape)
	}
	return ""
}

func placeValues(system *numeration.System) string {
	name := "the place values of " + system.Name
	if system.Name == numeration.Zeckendorf().Name {
		name = "the Fibonacci numbers"
	} else if len(system.Recurrence) == 1 {
		name = fmt.Sprint("the powers of ", system.Digits)
	}
	return fmt.Sprintf("%s ($%s, …$)", name, places(system))
}

// where starts a description that speaks of the entries by their letters.
func (w wording) where() string {
	if w.arity == 1 {
		return "the " + plural(w.entry) + " $a$ for which "
	}
	return fmt.Sprintf("the %ss $(%s)$ in which ", w.member, letters(w.arity))
}

func (w wording) xor(x pattern.Xor) string {
	kind, proviso := w.member+"s", ""
	if x.Valid != nil {
		kind = "valid " + kind
	}
	if x.Distinct {
		proviso = "the " + plural(w.entry) + " all differ and "
	}
	if !slices.ContainsFunc(x.Shifts, func(shift int) bool { return shift != 0 }) {
		value := fmt.Sprint(x.Value)
		if x.Value == 0 {
			value = "zero"
		}
		return fmt.Sprintf("the %s in which %sthe XOR of the %s is %s", kind, proviso, plural(w.entry), value)
	}
	var terms []string
	for i, shift := range x.Shifts {
		if terms = append(terms, letter(i)); shift != 0 {
			terms[i] = "(" + letter(i) + plus(shift, "") + ")"
		}
	}
	if slices.Min(x.Shifts) < 0 {
		proviso += "no term is negative in "
	}
	return fmt.Sprintf("the %s $(%s)$ in which %s$%s = %d$", kind, letters(w.arity), proviso, strings.Join(terms, " ⊕ "), x.Value)
}

// plus writes a later term of a sum, such as " - 2n" or " + 3". It is "" for a factor of 0.
func plus(factor int, variable string) string {
	sign, size := " + ", fmt.Sprint(max(factor, -factor))
	switch {
	case factor == 0:
		return ""
	case factor < 0:
		sign = " - "
	}
	if size == "1" && variable != "" {
		size = ""
	}
	return sign + size + variable
}

// opened turns terms that plus wrote into a whole sum.
func opened(terms string) string {
	switch {
	case terms == "":
		return "0"
	case strings.HasPrefix(terms, " - "):
		return "-" + terms[3:]
	}
	return terms[3:]
}

func beatty(b pattern.Beatty) string {
	alpha, from := b.Alpha, fmt.Sprintf("$n ≥ %d$", b.First)
	x, y := plus(b.Shifts[0], ""), plus(b.Shifts[1], "")
	if alpha == (pattern.Surd{P: 1, Q: 1, D: 5, R: 2}) {
		if x+y == "" {
			return "Wythoff's pairs $(⌊n·φ⌋, ⌊n·φ⌋ + n)$ and their mirror images"
		}
		return fmt.Sprintf("the pairs $(⌊n·φ⌋%s, ⌊n·φ⌋ + n%s)$ for %s, and their mirror images", x, y, from)
	}
	root := fmt.Sprintf("√{%d}", alpha.D)
	if alpha.Q*alpha.Q != 1 {
		root = "·" + root
	}
	value := plus(alpha.P, "") + plus(alpha.Q, root)
	if alpha.P < 0 {
		value = plus(alpha.Q, root) + plus(alpha.P, "")
	}
	if value = opened(value); alpha.R != 1 {
		value = fmt.Sprintf("(%s)/%d", value, alpha.R)
	}
	return fmt.Sprintf("the Beatty pairs $(⌊n·α⌋%s, ⌊n·β⌋%s)$ for %s, and their mirror images, where $α = %s$ and $1/α + 1/β = 1$", x, y, from, value)
}

func (w wording) recurrence(r pattern.Recurrence) string {
	n, first := len(r.First), ""
	for _, pair := range r.First {
		first += "$" + proof.Phrase(numeration.Bigs(pair[:]...)) + "$, "
	}
	if first != "" {
		first += "then "
	}
	return fmt.Sprintf("%sthe pairs $(a, b)$ for $n = %d, %d, %d, …$, and all their mirror images, where %s", first, n, n+1, n+2, w.rule(r))
}

// rule says how a recurrence gives pair n.
func (w wording) rule(r pattern.Recurrence) string {
	return fmt.Sprintf("the smaller %s $a$ is the least number not yet used, and the larger is $b = %s$",
		w.entry, opened(plus(r.S, "a")+plus(r.T, "n")+plus(r.C, "")))
}

func (w wording) period(p pattern.Period) string {
	tuple, total := letters(w.arity), sum(slices.Repeat([]int{1}, w.arity), "")
	var later []string
	for i, step := range p.Step {
		later = append(later, letter(i)+plus(step, ""))
	}
	next := strings.Join(later, ", ")
	if w.arity > 1 {
		tuple, next = "("+tuple+")", "("+next+")"
	}
	words := fmt.Sprintf("periodic: $%s$ is one of them just if $%s$ is", tuple, next)
	if p.From > 0 {
		words += fmt.Sprintf(", once $%s ≥ %d$", total, p.From)
	}
	return words
}

// sum writes the weighted sum of the entries, with times after each factor but 1.
func sum(weights []int, times string) string {
	var gains, losses string
	for i, weight := range weights {
		name := letter(i)
		if weight*weight > 1 {
			name = times + name
		}
		if weight > 0 {
			gains += plus(weight, name)
		} else {
			losses += plus(weight, name)
		}
	}
	return opened(gains + losses)
}

// sides writes a comparison of a weighted sum with a constant so that no entry has a minus sign.
// The left side has the entries of positive weight, or if there are none, the sides change places.
func sides(weights []int, constant int, times string) (left, right string, swapped bool) {
	if swapped = slices.Max(weights) <= 0; swapped {
		weights, constant = linear.Negated(weights), -constant
	}
	gains, losses := slices.Clone(weights), slices.Clone(weights)
	for i, weight := range weights {
		gains[i], losses[i] = max(weight, 0), max(-weight, 0)
	}
	if right = fmt.Sprint(constant); slices.Max(losses) > 0 {
		right = sum(losses, times) + plus(constant, "")
	}
	return sum(gains, times), right, swapped
}
