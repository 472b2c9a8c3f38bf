// Package theorem states a proof for a person, and writes its automaton for other programs.
package theorem

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/present/describe"
)

// Subject names the proved set: "the P-positions of wythoff".
func Subject(p *proof.Proof) string {
	title := cmp.Or(text.Line(p.Rules.Name, 100), "these rules")
	if p.Rules.Misere {
		title += " in misère play"
	}
	if p.Value == nil {
		return "the P-positions of " + title
	}
	return fmt.Sprintf("the positions of value %d of %s", *p.Value, title)
}

// Summary says in one line what is proved.
func Summary(p *proof.Proof) string {
	return fmt.Sprintf("%s (%s, %s)", Subject(p), p.Set.System.Name, text.Count(p.Set.States(), "state"))
}

// Write says what was proved, in which numeration and with how many states. It lists the
// first positions, and gives any simple description that can be proved too.
func Write(job *limits.Job, out io.Writer, p *proof.Proof) error {
	description, err := Description(job, p)
	if err != nil {
		return err
	}
	set := p.Set
	text.Say(out, "%s\n", describe.Rules(p.Rules, set.Tracks))
	text.Say(out, "Proved for %s of any size: %s are just those that an automaton accepts.",
		text.Count(set.Tracks, "heap"), Subject(p))
	if description != "" {
		text.Say(out, "Also proved: they are %s.", description)
	}
	text.Say(out, "")
	table := text.Table{Indent: "  ", WrapLast: true}
	table.Row("numeration", fmt.Sprintf("%s, with place values %s, ...", set.System.Name, list(set.System.Places(6))))
	table.Row("automaton", text.Count(set.States(), "state"))
	table.Row("positions", firstPositions(p))
	return table.Write(out)
}

// Description returns a proved description of the set that follows "They are", or "" if none was found.
func Description(job *limits.Job, p *proof.Proof) (string, error) {
	d, err := p.Describe(job)
	switch {
	case d == nil:
		return "", err
	case d.Words == "" && d.Added == nil:
		return "no positions at all", nil
	case d.Words == "":
		return "only " + text.And(phrases(d.Added)), nil
	}
	var changes []string
	if d.Added != nil {
		changes = append(changes, "with "+text.And(phrases(d.Added)))
	}
	if d.Removed != nil {
		changes = append(changes, "without "+text.And(phrases(d.Removed)))
	}
	if changes == nil {
		return d.Words, nil
	}
	return d.Words + ", but " + strings.Join(changes, ", and "), nil
}

func firstPositions(p *proof.Proof) string {
	const shown = 10
	members := p.First(shown + 1)
	words := phrases(members[:min(shown, len(members))])
	if len(members) > shown {
		words = append(words, "...")
	}
	if words == nil {
		return "none"
	}
	return strings.Join(words, " ")
}

func phrases(positions []game.Heaps) (words []string) {
	for _, position := range positions {
		words = append(words, proof.Phrase(numeration.Bigs(position...)))
	}
	return words
}

func list(numbers []*big.Int) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = n.String()
	}
	return strings.Join(words, ", ")
}
