package proof

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// Kind is the method of this package. It is made for all rules, so that its Prover can say why some are out of reach.
var Kind = method.Kind{
	Name:  "a proof for all sizes",
	Suits: "one to three heaps whose moves are linear conditions, where no table would fit",
	How:   "an automaton for the P-positions, guessed from small heaps and then proved",
	Reach: "any size, if a few seconds find a proof",
	New: func(r *game.Ruleset, rest method.List) method.Method {
		return &solver{Prover: NewProver(r), rest: rest, lastMoves: map[*Proof][]*automaton.Relation{}}
	},
}

// Finder is how solve.Use reaches the Prover of this method.
type Finder interface {
	Prove(job *limits.Job, request Request) (*Proof, error)
}

// glance is how long the solver looks for a proof by itself.
const glance = 5 * time.Second

type solver struct {
	*Prover
	rest method.List
	// gaveUp says, by the number of heaps, that the keys or a glance allowed no proof.
	gaveUp [rules.MaxHeaps + 1]bool
	// feasible is the latest position that the other methods could manage, and so can all below it.
	// It spares asking them about each position of a table.
	feasible game.Heaps
	// lastMoves holds, for each family of a proof, its moves that end the game.
	lastMoves map[*Proof][]*automaton.Relation
}

// Applies leaves to the other methods what they find quick, and until there is a proof, all that they can do at all.
func (s *solver) Applies(job *limits.Job, p *game.Position) bool {
	heaps := len(p.Heaps)
	switch {
	case heaps > rules.MaxHeaps || p.State != nil:
		return false
	case s.lost[heaps] != nil:
		return s.rest.Effort(job, p) != method.Quick
	case s.gaveUp[heaps] || slices.EqualFunc(p.Heaps, s.feasible, func(heap, bound int) bool { return heap <= bound }):
		return false
	case rules.CheckKeys(s.rules, heaps) != nil:
		s.gaveUp[heaps] = true
		return false
	case s.rest.Effort(job, p) != method.Hopeless:
		s.feasible = append(s.feasible[:0], p.Heaps...)
		return false
	}
	return true
}

// Prepare declines, since a table is better made by the methods that sweep.
func (s *solver) Prepare(*limits.Job, game.Heaps, method.Quantity) error {
	return method.ErrDeclined
}

func (s *solver) Effort(_ *limits.Job, p *game.Position) method.Effort {
	if s.lost[len(p.Heaps)] != nil {
		return method.Quick
	}
	return method.Hopeless // for all that is known
}

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	heaps := len(p.Heaps)
	if s.lost[heaps] == nil {
		_, err := s.Prove(job, Request{Heaps: heaps, Time: glance})
		if _, failed := errors.AsType[*Failure](err); failed {
			s.gaveUp[heaps], err = true, method.ErrDeclined
		}
		if err != nil {
			return game.Lost, cmp.Or(job.Stopped(), err) // nobody asked for a proof, so how far it got is no news
		}
	}
	return game.WonIf(!s.lost[heaps].Set.Has(numeration.Bigs(p.Heaps...))), nil
}

func (s *solver) Explain(_ *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error) {
	set := s.lost[len(p.Heaps)].Set
	return []string{
		fmt.Sprintf("The P-positions are proved for all heap sizes: an automaton of %s tells them by their digits in %s.",
			text.Count(set.States(), "state"), set.System.Name),
		method.OneMoveOn(outcome),
	}, nil
}

func (*solver) WhyLost(*game.Position) string {
	return "it is one of the P-positions, which are proved for all heap sizes"
}

// Choose returns the first winning move. It leaves a lost position to the solver's usual way.
func (s *solver) Choose(job *limits.Job, p *game.Position, outcome game.Outcome) (m game.Move, err error) {
	if outcome != game.Won {
		return m, method.ErrDeclined
	}
	to, err := s.winAtOnce(job, p)
	if to == nil && err == nil {
		to, err = s.lost[len(p.Heaps)].Move(job, numeration.Bigs(p.Heaps...))
	}
	if err != nil {
		return m, err
	}
	return s.resolve(job, p, toHeaps(to))
}

// winAtOnce returns the heaps after a move that wins and ends the game, or nil.
func (s *solver) winAtOnce(job *limits.Job, p *game.Position) ([]*big.Int, error) {
	proof := s.lost[len(p.Heaps)]
	if s.rules.Misere { // in which the last move loses
		return nil, nil
	}
	if s.lastMoves[proof] == nil {
		valid, ends, err := proof.linear.Ends(job, numeration.Base(2))
		if err != nil {
			return nil, err
		}
		relations := make([]*automaton.Relation, len(proof.linear.Moves))
		for i, family := range proof.linear.Moves {
			relations[i], err = automaton.Relate(job, valid, ends, family)
			if err != nil {
				return nil, err
			}
		}
		s.lastMoves[proof] = relations
	}
	return proof.firstMove(job, s.lastMoves[proof], numeration.Bigs(p.Heaps...))
}

// resolve asks the rules themselves for a move that the proof offers. They can only disagree
// where a hook's arithmetic passes 2^53, since Lua then rounds and the proof does not.
func (s *solver) resolve(job *limits.Job, p *game.Position, to game.Heaps) (game.Move, error) {
	m, err := s.rules.Resolve(job, p, game.MoveRequest{To: to})
	if _, illegal := errors.AsType[*game.IllegalError](err); illegal {
		err = &game.RulesError{Err: fmt.Errorf("in exact arithmetic the move from %v to %v wins, but the rules refuse it: "+
			"a hook's numbers pass 2^53 there, and Lua rounds them", p.Heaps, to)}
	}
	return m, err
}

func toHeaps(position []*big.Int) game.Heaps {
	heaps := make(game.Heaps, len(position))
	for i, heap := range position {
		heaps[i] = int(heap.Int64()) // a move lowers the total, which fits
	}
	return heaps
}

// LeastWins returns the most winning moves that one family has. Families may overlap, so their sum may be too many.
func (s *solver) LeastWins(job *limits.Job, p *game.Position) (most float64, err error) {
	for _, moves := range s.lost[len(p.Heaps)].theorem.Moves() {
		partners, err := moves.Partners(job, numeration.Bigs(p.Heaps...))
		if err != nil {
			return 0, err
		}
		most = max(most, partners.Count())
	}
	return most, nil
}

// A win is a winning move, with what fixes its place among the rules' moves.
type win struct {
	rank int
	to   game.Heaps
}

// EachWin finds all the winning moves first, since the automata give them in another order than the rules.
func (s *solver) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	wins, err := s.wins(job, p)
	if err != nil {
		return err
	}
	slices.SortFunc(wins, func(a, b win) int { return cmp.Or(cmp.Compare(a.rank, b.rank), slices.Compare(b.to, a.to)) })
	seen := map[[rules.MaxHeaps]int]bool{}
	for _, w := range wins {
		var key [rules.MaxHeaps]int
		copy(key[:], w.to)
		if seen[key] {
			continue
		}
		seen[key] = true
		m, err := s.resolve(job, p, w.to)
		if err != nil || !visit(m) {
			return err
		}
	}
	return nil
}

func (s *solver) wins(job *limits.Job, p *game.Position) (wins []win, err error) {
	proof := s.lost[len(p.Heaps)]
	for family, moves := range proof.theorem.Moves() {
		partners, err := moves.Partners(job, numeration.Bigs(p.Heaps...))
		if err != nil {
			return nil, err
		}
		if err := job.Reserve("this list of moves", 100*limits.Bytes(partners.Count())); err != nil {
			return nil, err
		}
		partners.Each(func(to []*big.Int) bool {
			wins = append(wins, win{proof.linear.Ranks[family], toHeaps(to)})
			return job.Stopped() == nil
		})
	}
	return wins, job.Stopped()
}
