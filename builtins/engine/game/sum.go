package game

import (
	"slices"
	"strconv"
	"strings"
)

// Summand is one of the games of a sum, at the position in which it starts.
type Summand struct {
	Rules *Ruleset
	Start Position
}

// Part is what one game of a sum keeps for itself. Its heaps lie among those of
// the whole, and its hooks see only the moves that were made in it.
type Part struct {
	Size  int // its number of heaps
	State State
	Taken [2]int
	// These describe the last move that was made in it, and are 0 if there is none.
	LastPlayer, LastCount, LastHeap int
}

// SetSum makes s the sum of some games, and starts it where they stand. A game
// that is itself a plain sum gives its parts.
func (s *Spec) SetSum(summands []Summand) {
	s.Sum, s.Start = []Summand{}, nil
	for _, summand := range summands {
		s.Start = append(s.Start, summand.Start.Heaps...)
		if inner := summand.Rules; inner.Sum == nil || !inner.UsesOnly(Keys{"sum", "loopy"}) {
			s.Sum = append(s.Sum, summand)
			continue
		}
		for i, part := range summand.Rules.Sum {
			start, _ := summand.Start.PartAt(i)
			s.Sum = append(s.Sum, Summand{part.Rules, start})
		}
	}
}

func partOf(p *Position) Part {
	return Part{Size: len(p.Heaps), State: p.State, Taken: p.Taken, LastPlayer: p.LastPlayer, LastCount: p.LastCount, LastHeap: p.LastHeap}
}

// PartAt returns part i of a sum, from 0, as a position of its own, and how many
// heaps come before it. It shares p's heaps.
func (p *Position) PartAt(i int) (own Position, offset int) {
	for _, earlier := range p.Parts[:i] {
		offset += earlier.Size
	}
	end := offset + p.Parts[i].Size
	return p.Parts[i].position(p.Heaps[offset:end:end], p.Turn), offset
}

// position is the reverse of partOf.
func (part *Part) position(heaps Heaps, turn int) Position {
	return Position{
		Heaps: heaps, Turn: turn, Taken: part.Taken, State: part.State,
		Moved: part.LastPlayer != 0, LastPlayer: part.LastPlayer, LastCount: part.LastCount, LastHeap: part.LastHeap,
	}
}

// Lift turns a move in part i into a move of the whole sum. It builds the heaps in scratch.
func (p *Position) Lift(i int, m Move, scratch Heaps) Move {
	own, offset := p.PartAt(i)
	m.To = append(append(append(scratch[:0], p.Heaps[:offset]...), m.To...), p.Heaps[offset+len(own.Heaps):]...)
	m.Part = i + 1
	if m.Heap != 0 {
		m.Heap += offset
	}
	return m
}

// Lower is the reverse of Lift: it returns the move's part, and the move as that part sees it.
func (p *Position) Lower(m Move) (Position, Move) {
	own, offset := p.PartAt(m.Part - 1)
	m.To, m.Part = m.To[offset:offset+len(own.Heaps)+len(m.To)-len(p.Heaps)], 0
	if m.Heap != 0 {
		m.Heap -= offset
	}
	return own, m
}

func (p *Position) partsAfter(m *Move) []Part {
	parts := slices.Clone(p.Parts)
	own, inPart := p.Lower(*m)
	parts[m.Part-1] = partOf(new(own.After(inPart)))
	return parts
}

func (p *Position) sumPhrase() string {
	phrases := make([]string, len(p.Parts))
	for i := range phrases {
		own, _ := p.PartAt(i)
		phrases[i] = own.Phrase()
		if len(own.Heaps) == 1 && own.State == nil {
			phrases[i] = strconv.Itoa(own.Heaps[0])
		}
	}
	return strings.Join(phrases, " + ")
}

// partMoves walks the moves of each part in turn.
func (w *walk) partMoves() {
	for i, summand := range w.Sum {
		own, offset := w.p.PartAt(i)
		inner := walk{Ruleset: summand.Rules, job: w.job, p: &own, filter: w.filter, steps: w.steps, patience: w.patience}
		if !w.step() || !inner.narrowToPart(w.p.Heaps, offset) {
			continue
		}
		inner.visit = func(m *Move) bool {
			w.move = w.p.Lift(i, *m, w.scratch)
			w.scratch, w.steps = w.move.To, inner.steps
			if m.Count < 0 || len(w.move.To) > MaxHeaps {
				w.fail(w.move.To.Check())
			}
			going := w.offer()
			inner.patience = w.patience
			return going
		}
		w.fail(inner.run())
		w.steps = max(w.steps, inner.steps)
	}
}

// narrowToPart turns a filter on the whole sum into one on the part that the walk
// is in. It reports whether a move in that part can pass it.
func (w *walk) narrowToPart(whole Heaps, offset int) bool {
	size := len(w.p.Heaps)
	if w.heap != 0 {
		w.heap -= offset
		if w.heap < 1 || w.heap > size {
			return false
		}
	}
	if w.target == nil {
		return true
	}
	end := len(w.target) - (len(whole) - offset - size)
	if end <= offset || !slices.Equal(w.target[:offset], whole[:offset]) || !slices.Equal(w.target[end:], whole[offset+size:]) {
		return false
	}
	w.target = w.target[offset:end]
	return true
}
