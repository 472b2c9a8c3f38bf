package proof

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// Claim is all that another prover needs to check a theorem. It may be false.
type Claim struct {
	Game *check.Game
	// Sets has the positions of each value from 0, with all their entries. Starts is the last of them, for the heaps of a start.
	Sets   []*automaton.Set
	Starts *automaton.Set
}

// Claim returns what the proof proves.
func (p *Proof) Claim(job *limits.Job) (_ *Claim, err error) {
	if p.theorem == nil {
		return nil, errors.New("this theorem rests on a period of the Grundy values, and its moves have no formula for another prover to check")
	}
	c := &Claim{Game: &p.linear.Game, Sets: make([]*automaton.Set, p.value+1), Starts: p.Set}
	for value := 0; value <= p.value && err == nil; value++ {
		c.Sets[value], err = p.theorem.Whole(job, value)
	}
	return c, err
}

// NewClaim says, without checking it, that the valid members of a set are some rules' P-positions.
func NewClaim(job *limits.Job, r *game.Ruleset, set *logic.Set) (*Claim, error) {
	if err := r.Fits(make(game.Heaps, set.Arity)); err != nil {
		return nil, err
	}
	l, err := rules.Read(job, r, set.Arity)
	if err != nil {
		return nil, err
	}
	if l.Extras != nil {
		return nil, fmt.Errorf("a position of these rules also has %s, which the set lacks", text.And(l.Extras))
	}
	valid, err := validPart(job, &l.Game, set, set.System)
	return &Claim{Game: &l.Game, Sets: []*automaton.Set{valid}, Starts: valid}, err
}

// validPart returns the members of a set that are valid starts, in some system, or in base 2 if that is nil.
func validPart(job *limits.Job, g *check.Game, set *logic.Set, system *numeration.System) (*automaton.Set, error) {
	return logic.Compile(job, cmp.Or(system, numeration.Base(2)), logic.And{set.HasVariables(0), logic.OfCondition(validStarts(g))}, g.Heaps)
}

// proveClaim is Prove for a request with a claim.
func (p *Prover) proveClaim(job *limits.Job, wanted goal, request Request) (found *Proof, err error) {
	err = job.Timed(request.Time, func(job *limits.Job) (err error) {
		found, err = p.confirm(job, wanted, request)
		return err
	})
	_, endless := errors.AsType[*check.EndlessError](err)
	switch {
	case err == nil:
		asked := *found
		asked.Value = request.Value
		return &asked, nil
	case endless:
		return nil, p.explain(job, wanted, request.Time, err)
	case job.Refused(err):
		return nil, &Failure{Why: fmt.Sprintf("the check of the claim did not finish: %v", err)}
	}
	return nil, err
}

// confirm proves or refutes a request's claim.
func (p *Prover) confirm(job *limits.Job, wanted goal, request Request) (*Proof, error) {
	claim := request.Claim
	if claim.Arity != wanted.heaps {
		return nil, fmt.Errorf("the claim is about %s, and the rules start with %d", text.Count(claim.Arity, "heap"), wanted.heaps)
	}
	request.Claim, request.System = nil, cmp.Or(request.System, claim.System)
	l, err := rules.Read(job, p.rules, wanted.heaps)
	if err != nil || l.Extras != nil {
		return p.compare(job, request, claim)
	}
	var sets []*automaton.Set
	if wanted.value > 0 {
		request.Value = new(wanted.value - 1)
		lower, err := p.Prove(job, request)
		if err != nil {
			return nil, err
		}
		below, err := lower.Claim(job)
		if err != nil {
			return nil, err
		}
		sets, request.System = below.Sets, lower.Set.System
	}
	set, err := validPart(job, &l.Game, claim, request.System)
	if err != nil {
		return nil, err
	}
	sets = append(sets, set)
	theorem, err := l.Verify(job, sets)
	if refutation, refuted := errors.AsType[*check.Refutation](err); refuted {
		return nil, firstFault(job, &l.Game, sets, refutation.At)
	} else if err != nil {
		return nil, err
	}
	found := newProof(p.rules, l, theorem, wanted.value)
	if wanted.value == 0 && p.lost[wanted.heaps] == nil {
		p.lost[wanted.heaps] = found
	}
	return found, nil
}

// compare settles a claim that says too little to be checked by itself, such as one about starts, by a proof that is found as usual.
func (p *Prover) compare(job *limits.Job, request Request, claim *logic.Set) (*Proof, error) {
	found, err := p.Prove(job, request)
	if err != nil {
		return nil, err
	}
	claimed := claim.HasVariables(0)
	if valid := found.Valid(); valid != nil {
		claimed = logic.And{claimed, logic.OfCondition(valid)}
	}
	at, err := logic.Example(job, logic.Differ(claimed, found.Members().HasVariables(0)), claim.Arity)
	if at != nil {
		return nil, falseAt(at, !found.Set.Has(at))
	}
	return found, err
}

// firstFault returns the *Failure for a position at which a refuted claim is really wrong. Where it
// contradicts itself, the fault may lie after the move. But if it is right for all fewer tokens, it is wrong there.
func firstFault(job *limits.Job, g *check.Game, sets []*automaton.Set, at []*big.Int) error {
	for {
		tokens := numeration.Total(at)
		if tokens.Cmp(big.NewInt(linear.MaxConstant)) > 0 {
			return &Failure{Why: "the claim is false, since it contradicts itself or the rules at " + Phrase(at)}
		}
		err := g.VerifyUpTo(job, sets, int(tokens.Int64())-1)
		refutation, refuted := errors.AsType[*check.Refutation](err)
		if !refuted {
			return cmp.Or(err, falseAt(at, sets[len(sets)-1].Has(at)))
		}
		at = refutation.At
	}
}

func falseAt(at []*big.Int, claimed bool) error {
	if claimed {
		return &Failure{Why: "the claim is false: it has " + Phrase(at) + ", which does not belong", At: at}
	}
	return &Failure{Why: "the claim is false: it lacks " + Phrase(at), At: at}
}
