// Package proof finds the P-positions of a game for all heap sizes, and proves them.
//
// The folders below it each do one step. rules states the game as linear conditions,
// guess finds an automaton that fits the small positions, and check proves or refutes
// it. numeration, automaton and logic are the arithmetic that they share, and pattern finds
// a short description of the result. This package runs the steps, answers questions about a
// proved set, and is a method of the solver.
package proof

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"sync"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// DefaultTime is how long a search goes on unless it is told otherwise.
const DefaultTime = 30 * time.Second

// MaxValue is the largest Grundy value that can be asked for. All lower ones are proved along with it.
const MaxValue = 100

// Request says what to prove.
type Request struct {
	Heaps int
	// Value is a Grundy value, or nil for the P-positions.
	Value *int
	// System is the one numeration to try, or nil for all of the catalogue.
	System *numeration.System
	// Time is how long to look, in processor time, or 0 for DefaultTime.
	Time time.Duration
	// Claim, unless it is nil, is checked in place of a guess. Its members that are not valid do not count.
	Claim *logic.Set
	// Known asks only for a proof that has been found already. Without one, the proof and the error are nil.
	Known bool
	// Period, unless it is nil, gives the proof about a single heap.
	Period *HeapPeriod
}

// Failure is the error for a search that ended without a proof. It claims nothing about
// the game, unless it has At: a position at which a request's claim is wrong.
type Failure struct {
	Why string
	At  []*big.Int
}

func (f *Failure) Error() string { return f.Why }

// A goal is a Request as the key of what has been done for it.
type goal struct {
	heaps, value int
	system       string // "" for any
}

// Prover finds and keeps the proofs about one ruleset.
type Prover struct {
	rules  *game.Ruleset
	linear map[int]*rules.Linear // by the number of heaps
	// searches holds those that may yet go on, and proofs the results of those that succeeded.
	searches map[goal]*search
	proofs   map[goal]*Proof
	// lost holds, by the number of heaps, a proof of the P-positions in any system.
	lost [rules.MaxHeaps + 1]*Proof
}

// NewProver returns a prover that has done nothing yet.
func NewProver(r *game.Ruleset) *Prover {
	return &Prover{rules: r, linear: map[int]*rules.Linear{}, searches: map[goal]*search{}, proofs: map[goal]*Proof{}}
}

// Prove looks for a proof. If the rules are out of reach, or time or memory runs out, the
// error is a *Failure. Asked again, it carries on from where it stopped.
func (p *Prover) Prove(job *limits.Job, request Request) (*Proof, error) {
	wanted, err := p.goalOf(request)
	if err != nil {
		return nil, err
	}
	if request.Time == 0 {
		request.Time = DefaultTime
	}
	if request.Claim != nil {
		return p.proveClaim(job, wanted, request)
	}
	if p.proofs[wanted] == nil && request.Known {
		return nil, nil
	}
	if p.proofs[wanted] == nil {
		err = job.Timed(request.Time, func(job *limits.Job) error {
			defer showProgress(job, request.Time)()
			return p.find(job, wanted, request)
		})
	}
	if found := p.proofs[wanted]; found != nil {
		asked := *found
		asked.Value = request.Value
		return &asked, nil
	}
	return nil, p.explain(job, wanted, request.Time, err)
}

func (p *Prover) goalOf(request Request) (goal, error) {
	wanted := goal{heaps: request.Heaps}
	if request.System != nil {
		wanted.system = request.System.Name
	}
	switch {
	case request.Value == nil:
	case p.rules.Misere:
		return wanted, fmt.Errorf("%w in misère play; leave the value out to prove the P-positions", method.ErrNoValues)
	case p.rules.Reads()&game.Turn != 0:
		return wanted, fmt.Errorf("%w where it matters whose turn it is; leave the value out to prove the P-positions", method.ErrNoValues)
	case *request.Value > MaxValue:
		return wanted, fmt.Errorf("the value %d is above the limit of %d", *request.Value, MaxValue)
	default:
		wanted.value = *request.Value
	}
	return wanted, nil
}

// find searches until it has stored a proof, or the job stops.
func (p *Prover) find(job *limits.Job, wanted goal, request Request) (err error) {
	if request.Period != nil {
		found, err := request.Period.proof(job, wanted.value, request.System)
		if err == nil {
			found.Rules, p.proofs[wanted] = p.rules, found
		}
		return err
	}
	if p.linear[wanted.heaps] == nil {
		p.linear[wanted.heaps], err = rules.Read(job, p.rules, wanted.heaps)
		if err != nil {
			return err
		}
	}
	linear := p.linear[wanted.heaps]
	if p.searches[wanted] == nil {
		systems := numeration.Catalogue()
		if request.System != nil {
			systems = []*numeration.System{request.System}
		}
		p.searches[wanted] = newSearch(&linear.Game, wanted.value, systems)
	}
	theorem, err := p.searches[wanted].run(job, math.MaxInt)
	if err != nil {
		return err
	}
	p.proofs[wanted] = newProof(p.rules, linear, theorem, wanted.value)
	if wanted.value == 0 {
		p.lost[wanted.heaps] = p.proofs[wanted]
	}
	delete(p.searches, wanted)
	return nil
}

// explain turns the reason why a search ended into a Failure that says how far it got.
func (p *Prover) explain(job *limits.Job, wanted goal, limit time.Duration, err error) error {
	if _, ok := errors.AsType[*rules.OutOfReach](err); ok {
		return &Failure{Why: err.Error()}
	}
	if endless, ok := errors.AsType[*check.EndlessError](err); ok {
		return &Failure{Why: fmt.Sprintf("these moves are out of reach: a proof needs every move to lower the total of the heaps, "+
			"or to keep it and leave a state for good, and the move from %s to %s does neither", Phrase(endless.From), Phrase(endless.To))}
	}
	progress := p.searches[wanted].progress()
	if errors.Is(err, limits.ErrInterrupted) {
		return fmt.Errorf("%w; %s", err, progress)
	}
	reached, ok := errors.AsType[*limits.LimitError](err)
	if !ok || !job.Refused(err) {
		return err
	}
	if reached.Time {
		return &Failure{Why: fmt.Sprintf("%s; the search stopped after %v", progress, limit)}
	}
	delete(p.searches, wanted)
	return &Failure{Why: fmt.Sprintf("%s; the search stopped because %v", progress, reached)}
}

// progress says how far a search got. It may be nil, if it never began.
func (s *search) progress() string {
	if s == nil || s.done == 0 && s.checking == nil {
		return "no automaton was tried"
	}
	progress := fmt.Sprintf("no automaton found from heaps below %d", s.done)
	if s.checking != nil {
		progress = fmt.Sprintf("a guess of %d states in %s fits the small heaps, but its check did not finish",
			s.checking.states(), s.checking.system().Name)
	}
	if s.refutation != nil {
		progress += "; a guess that fitted the small heaps was refuted at " + Phrase(s.refutation.At[:s.game.Heaps])
	}
	return progress
}

// showProgress shows how much of its time a search has used, until stop is called. It has
// a goroutine of its own, since a single construction can take all of that time.
func showProgress(job *limits.Job, limit time.Duration) (stop func()) {
	task := job.Begin("looking for a proof", int(limit.Milliseconds()))
	ticks, stopped := time.Tick(100*time.Millisecond), make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-ticks:
				left, _ := job.TimeLeft()
				_ = task.Step(int((limit - left).Milliseconds())) // the search sees for itself when the job stops
			}
		}
	})
	return func() {
		close(stopped)
		showing.Wait()
		task.End()
	}
}
