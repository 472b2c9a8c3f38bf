package report

import (
	"fmt"
	"io"
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/count"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/present/describe"
)

// This file writes the results whose numbers may be of any size.

// whole returns n for JSON: a number or, from 2^53 up, where many readers would round that, its digits.
func whole(n *big.Int) any {
	switch {
	case n == nil:
		return nil
	case n.BitLen() > 53:
		return n.String()
	}
	return n.Int64()
}

func wholes(heaps huge.Heaps) []any {
	list := make([]any, len(heaps))
	for i, heap := range heaps {
		list[i] = whole(heap)
	}
	return list
}

// Count is a count of positions, with what was asked.
type Count struct {
	Rules *game.Ruleset
	count.Query
	count.Result
}

// Write writes the number alone, or as JSON with the question.
func (c Count) Write(_ *limits.Job, out io.Writer, format Format) error {
	switch format {
	case Text:
		_, err := fmt.Fprintln(out, c.Number)
		return err
	case JSON:
	default:
		return fmt.Errorf("a count cannot be written as %s; use text or json", format)
	}
	record := struct {
		Rules  string `json:"rules"`
		Misere bool   `json:"misere"`
		Heaps  int    `json:"heaps"`
		Bounds []any  `json:"bounds"`
		Least  any    `json:"least,omitempty"`
		Sorted bool   `json:"sorted"`
		Value  *int   `json:"value,omitempty"`
		Modulo any    `json:"modulo,omitempty"`
		Method string `json:"method"`
		Count  any    `json:"count,omitempty"`
		Total  any    `json:"total,omitempty"`
	}{
		Rules: describe.Title(c.Rules), Misere: c.Rules.Misere, Heaps: len(c.Bounds), Bounds: wholes(c.Bounds[:1]), Least: whole(c.Least),
		Sorted: c.Sorted, Value: c.Value, Modulo: whole(c.Modulus), Method: c.Method, Count: whole(c.Number),
	}
	if len(c.Bounds) <= game.MaxHeaps || slices.MinFunc(c.Bounds, (*big.Int).Cmp).Cmp(c.Bounds.Largest()) != 0 {
		record.Bounds = wholes(c.Bounds)
	}
	if c.Total {
		record.Count, record.Total = nil, record.Count
	}
	return WriteJSON(out, record)
}

// HugeSolution is a Solution for a start with 2^53 tokens or more.
type HugeSolution struct {
	huge.Solution
	Rules *game.Ruleset
	Heaps huge.Heaps
	// Unlisted says that there are more such moves than Moves has.
	Unlisted bool
}

// Write writes the solution as text or JSON.
func (s HugeSolution) Write(_ *limits.Job, out io.Writer, format Format) error {
	if format == JSON {
		record := solutionRecord{Heaps: wholes(s.Heaps), Method: s.Method, Value: whole(s.Value), Margin: s.Margin, AllMoves: !s.Unlisted && !s.MayBeMore, Why: s.Why}
		var moves []moveRecord
		for _, m := range s.Moves {
			moves = append(moves, moveRecord{Count: whole(s.taken(m)), Heap: m.Heap, To: wholes(m.To)})
		}
		return record.write(out, s.Rules, s.Outcome, moves)
	}
	page := solutionText{start: s.Heaps.String(), outcome: s.Outcome, unlisted: s.Unlisted || len(s.Moves) > MovesShown, why: s.Why}
	if len(s.Heaps) == 1 {
		page.start += " tokens"
	}
	for _, m := range s.Moves[:min(len(s.Moves), MovesShown)] {
		page.moves = append(page.moves, s.advice(m))
	}
	page.write(out, describe.Rules(s.Rules, len(s.Heaps)), beforeMoves(s.Outcome, len(s.Moves), s.MayBeMore))
	return nil
}

// taken returns the tokens that a move takes.
func (s HugeSolution) taken(m huge.Move) *big.Int {
	return new(big.Int).Sub(numeration.Total(s.Heaps), numeration.Total(m.To))
}

// advice is describe.Advice for huge heaps.
func (s HugeSolution) advice(m huge.Move) string {
	taken, where := s.taken(m), ""
	if len(s.Heaps) > 1 && m.Heap != 0 {
		where = " from heap " + game.Letter(m.Heap-1)
	}
	switch {
	case m.Heap == 0 || taken.Sign() <= 0:
		return fmt.Sprint("move to ", m.To)
	case len(m.To) > len(s.Heaps):
		where += " and split the rest"
	}
	return fmt.Sprintf("take %v%s, which leaves %v", taken, where, m.To)
}
