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
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// Kind is the method of this package. It is made for all rules, so that its Prover can say why some are out of reach.
var Kind = method.Kind{
	Name:    "a proof for all sizes",
	Suits:   "one to five heaps whose moves are linear conditions, where no table would fit",
	How:     "an automaton for the P-positions, guessed from small heaps and then proved",
	Reach:   "any size, if a few seconds find a proof",
	AnySize: true,
	New: func(r *game.Ruleset, rest method.List) method.Method {
		return &solver{Prover: NewProver(r), rest: rest, finalMoves: map[*Proof]*check.MovesInto{}}
	},
}

// Finder is how solve.Use reaches the Prover of this method.
type Finder interface {
	Prove(job *limits.Job, request Request) (*Proof, error)
}

// unaskedTime is how long the solver looks for a proof by itself, where nothing else could answer.
const unaskedTime = 5 * time.Second

type solver struct {
	*Prover
	rest method.List
	// searched says, by the number of heaps, for how long it has looked in vain.
	searched [rules.MaxHeaps + 1]time.Duration
	// small is the latest position that was not worth a search, and neither are those below it.
	// It spares asking the other methods about each position of a table.
	small game.Heaps
	// finalMoves holds each proof's winning moves that end the game.
	finalMoves map[*Proof]*check.MovesInto
}

// Applies leaves to the other methods what they find quick, and until there is a proof, all but the largest positions.
func (s *solver) Applies(job *limits.Job, p *game.Position) bool {
	heaps := len(p.Heaps)
	switch {
	case heaps > rules.MaxHeaps:
		return false
	case s.lost[heaps] != nil:
		return s.rest.Effort(job, p) != method.Quick
	case s.searched[heaps] >= unaskedTime || slices.EqualFunc(p.Heaps, s.small, func(heap, bound int) bool { return heap <= bound }):
		return false
	case rules.CheckKeys(s.rules, heaps) != nil:
		s.searched[heaps] = unaskedTime
		return false
	case s.timeWorth(job, p) <= s.searched[heaps]:
		s.small = append(s.small[:0], p.Heaps...)
		return false
	}
	return true
}

// timeWorth returns how long a search for a proof is worth: a small share of what any table would take.
func (s *solver) timeWorth(job *limits.Job, p *game.Position) time.Duration {
	const tokensPerStep, step = 20_000_000, 100 * time.Millisecond
	switch s.rest.Effort(job, p) {
	case method.Hopeless:
		return unaskedTime
	case method.Slow:
		return min(unaskedTime, time.Duration(p.Heaps.Tokens()/tokensPerStep)*step)
	}
	return 0
}

// Prepare declines, since a table is better made by the methods that sweep.
func (s *solver) Prepare(*limits.Job, game.Heaps, method.Quantity) error {
	return method.ErrDeclined
}

func (s *solver) Effort(_ *limits.Job, p *game.Position) method.Effort {
	if len(p.Heaps) <= rules.MaxHeaps && s.lost[len(p.Heaps)] != nil {
		return method.Quick
	}
	return method.Hopeless // for all that is known
}

// at returns the proof about a position, and the position with all its entries, or nil if the proof does not cover it.
func (s *solver) at(p *game.Position) (*Proof, []*big.Int) {
	proof := s.lost[len(p.Heaps)]
	position, covered := proof.linear.Position(numeration.Bigs(p.Heaps...), p)
	if !covered {
		return proof, nil
	}
	return proof, position
}

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	heaps := len(p.Heaps)
	if s.lost[heaps] == nil {
		worth := s.timeWorth(job, p)
		_, err := s.Prove(job, Request{Heaps: heaps, Time: worth - s.searched[heaps]})
		if _, failed := errors.AsType[*Failure](err); failed {
			s.searched[heaps], err = worth, method.ErrDeclined
		}
		if err != nil {
			return game.Lost, cmp.Or(job.Stopped(), err) // nobody asked for a proof, so how far it got is no news
		}
	}
	switch proof, position := s.at(p); {
	case position == nil:
		return game.Lost, method.ErrDeclined
	case proof.theorem.Has(0, position):
		return game.Lost, nil
	case proof.linear.HasDraws && proof.theorem.Has(0, proof.linear.ForWinning(position)):
		return game.Drawn, nil
	}
	return game.Won, nil
}

func (s *solver) Explain(_ *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error) {
	proof := s.lost[len(p.Heaps)]
	automaton, besides := "an automaton of "+text.Count(proof.Set.States(), "state"), ""
	if proof.linear.Extras != nil {
		automaton, besides = "an automaton", ", and by "+text.And(proof.linear.Extras)
	}
	return []string{
		fmt.Sprintf("The P-positions are proved for all heap sizes: %s tells them by their digits in %s%s.",
			automaton, proof.Set.System.Name, besides),
		method.OneMoveOn(outcome),
	}, nil
}

func (*solver) WhyLost(*game.Position) string {
	return "it is one of the P-positions, which are proved for all heap sizes"
}

// Choose returns a move that wins at once, or else the first winning move. It leaves other positions to the solver's usual way.
func (s *solver) Choose(job *limits.Job, p *game.Position, outcome game.Outcome) (m game.Move, err error) {
	if outcome != game.Won {
		return m, method.ErrDeclined
	}
	if options, err := s.fewOptions(job, p); options != nil || err != nil {
		return m, cmp.Or(err, method.ErrDeclined)
	}
	proof, position := s.at(p)
	if s.finalMoves[proof] == nil {
		if s.finalMoves[proof], err = proof.theorem.FinalMoves(job); err != nil {
			return m, err
		}
	}
	to, err := proof.firstMove(job, s.finalMoves[proof], position)
	if to == nil && err == nil {
		to, err = proof.firstMove(job, proof.theorem.Moves, position)
	}
	if to == nil {
		return m, cmp.Or(err, method.ErrDeclined) // a judge has ended the game
	}
	return s.resolve(job, p, proof.request(to))
}

// fewOptions lists the moves under an options hook, whose order only running it can tell. It returns nil if they are many.
func (s *solver) fewOptions(job *limits.Job, p *game.Position) ([]game.Move, error) {
	const few = 10_000
	if s.rules.Side(p.Turn).Options == nil {
		return nil, nil
	}
	var moves []game.Move
	err := job.Timed(time.Second, func(job *limits.Job) error { // the hook may go through many rounds that offer nothing
		sample, all, err := s.rules.Sample(job, p, few)
		if all && err == nil {
			moves = sample
		}
		return err
	})
	if job.Refused(err) {
		err = nil
	}
	return moves, err
}

// resolve asks the rules themselves for a move that the proof offers, unless a hook would have to list all
// the moves for that. They can only disagree where a hook's arithmetic passes 2^53, since Lua then rounds.
func (s *solver) resolve(job *limits.Job, p *game.Position, request game.MoveRequest) (game.Move, error) {
	if side := s.rules.Side(p.Turn); side.Options != nil || side.Moves != nil {
		return request.Spell(p)
	}
	m, err := s.rules.Resolve(job, p, request)
	if _, illegal := errors.AsType[*game.IllegalError](err); illegal {
		err = &game.RulesError{Err: fmt.Errorf("in exact arithmetic the move from %v to %v wins, but the rules refuse it: "+
			"a hook's numbers pass 2^53 there, and Lua rounds them", p.Heaps, request.To)}
	}
	return m, err
}

// LeastWins returns the most winning moves that one family has. Families may overlap, so their sum may be too many.
func (s *solver) LeastWins(job *limits.Job, p *game.Position) (most float64, err error) {
	proof, position := s.at(p)
	families, err := proof.theorem.Moves.From(job, proof.linear.ForWinning(position))
	for _, options := range families {
		most = max(most, options.Count())
	}
	return most, err
}

// EachWin finds all the winning moves first, since the automata give them in another order than the rules.
func (s *solver) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	options, err := s.fewOptions(job, p)
	for i := 0; i < len(options) && err == nil; i++ {
		var left game.Outcome
		if left, err = s.Outcome(job, new(p.After(options[i]))); err == nil && left == game.Lost && !visit(options[i]) {
			break
		}
	}
	if options != nil || err != nil {
		return err
	}
	proof, position := s.at(p)
	wins, err := proof.movesInto(job, position)
	for i := 0; i < len(wins) && err == nil; i++ {
		var m game.Move
		if m, err = s.resolve(job, p, wins[i].MoveRequest); err == nil && !visit(m) {
			break
		}
	}
	return err
}
