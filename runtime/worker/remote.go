package worker

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/loader"
)

// A remotePlayer is an arena.Instance whose script runs in a worker.
type remotePlayer struct {
	pool   *Pool
	file   *loader.File
	limit  time.Duration // for loading, and for each move
	access limits.Access

	process  *process // nil once it has died, or gone back to the pool
	loaded   loadNote
	returned scripted.Place // where its latest move came from
	seed     uint64         // to go with the next order, or 0
	output   capped
}

// load borrows a worker, and has it run the script. If that fails, the worker goes back.
func (r *remotePlayer) load(job *limits.Job, seed uint64, referee sync.Locker) (err error) {
	if r.file.Unreadable != "" {
		return &arena.Fault{Cause: arena.NotLoaded, Err: errors.New(r.file.Unreadable)}
	}
	r.process, err = r.pool.borrow(job, r.file, referee)
	if err != nil {
		return err
	}
	script := &scriptOrder{Seed: seed, Access: r.access, Time: r.limit}
	if r.process.file != r.file {
		r.process.file, script.File = r.file, r.file
	}
	r.process.games.forget()
	if _, err = r.command(job, &order{Kind: load, Script: script}); err != nil {
		r.Unload()
	}
	if fault, ok := errors.AsType[*arena.Fault](err); ok {
		fault.Printed = r.Output()
	}
	return err
}

// Unload implements arena.Instance.
func (r *remotePlayer) Unload() {
	if r.process != nil {
		r.pool.takeBack(r.process)
		r.process = nil
	}
}

// Reseed implements arena.Instance. It begins a new game, in which the worker needs none of the old ones.
func (r *remotePlayer) Reseed(seed uint64) {
	r.seed = seed | 1
	r.process.games.forget()
}

// commandIn gives an order about a game.
func (r *remotePlayer) commandIn(job *limits.Job, o *order, a *solve.Analyzer, g *game.Game) (*note, error) {
	if now := a.Rules.Fingerprint(); r.process.analyzer != a || r.process.fingerprint != now {
		r.process.analyzer, r.process.fingerprint, o.Rules = a, now, describe(a.Rules)
		r.process.games.forget()
	}
	o.Game = r.process.games.describe(g)
	o.Seed, r.seed = r.seed, 0
	return r.command(job, o)
}

// command gives an order, and serves the worker's requests until it has the result.
func (r *remotePlayer) command(job *limits.Job, o *order) (*note, error) {
	metRulesError := false
	for {
		n, err := r.process.exchange(o, limits.Backstop(r.limit))
		if err != nil {
			return nil, r.whyItEnded(job)
		}
		if n.Request == nil {
			return n, cmp.Or(job.Stopped(), r.conclude(n, metRulesError))
		}
		o = &order{Answer: r.answer(job, n.Request)}
		metRulesError = metRulesError || o.Answer.Blamed
	}
}

// whyItEnded lets go of a worker that has died, and returns the cause.
func (r *remotePlayer) whyItEnded(job *limits.Job) error {
	err := r.process.causeOfExit(r.wholeScript(), r.limit)
	r.process = nil
	if job.Stopped() != nil {
		return job.Stopped()
	}
	if _, fromOutside := errors.AsType[*arena.Disturbance](err); fromOutside && r.pool.Disturbed != nil {
		r.pool.Disturbed(err)
	}
	return err
}

// wholeScript starts a message about a failure whose line is not known.
func (r *remotePlayer) wholeScript() string {
	return cmp.Or(r.loaded.Choose.Prefix(), r.file.Name+": ")
}

// conclude takes in the result of an order, and returns its failure.
func (r *remotePlayer) conclude(n *note, metRulesError bool) error {
	_, _ = r.output.Write([]byte(n.Output)) // it cannot fail
	r.returned = scripted.Place{File: cmp.Or(n.File, r.returned.File), Line: n.Line}
	r.process.large = r.process.large || n.Large
	if n.Loaded != nil {
		r.loaded = *n.Loaded
	}
	fault := &arena.Fault{Cause: n.Cause, Excerpt: n.Excerpt, MetRulesError: metRulesError}
	switch {
	case n.Stuck:
		fault.Cause, fault.Err = arena.TimeLimit, fmt.Errorf("%s%w", r.wholeScript(), limits.Overtime(r.limit))
	case n.Failure == "":
		return nil
	case n.Cause == "":
		return errors.New(n.Failure)
	default:
		fault.Err = errors.New(n.Failure)
	}
	if fault.BrokeLimit() {
		r.process.stop()
		r.process = nil
	}
	return fault
}

// Output implements arena.Instance.
func (r *remotePlayer) Output() string {
	printed := text.Clip(string(r.output), outputLimit)
	r.output = r.output[:0]
	return printed
}

// Name implements arena.Player.
func (r *remotePlayer) Name() string { return r.file.DisplayName() }

// Place implements arena.Player.
func (r *remotePlayer) Place() string { return r.returned.Prefix() }

// Start implements arena.Player.
func (r *remotePlayer) Start(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) (err error) {
	if r.loaded.HasStart {
		_, err = r.commandIn(job, &order{Kind: start, Seat: seat}, a, g)
	}
	return err
}

// Choose implements arena.Player.
func (r *remotePlayer) Choose(job *limits.Job, a *solve.Analyzer, g *game.Game) (game.MoveRequest, error) {
	n, err := r.commandIn(job, &order{Kind: choose}, a, g)
	if err != nil {
		return game.MoveRequest{}, err
	}
	return n.Move, nil
}

// Finish implements arena.Player.
func (r *remotePlayer) Finish(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) (err error) {
	if r.loaded.HasFinish {
		_, err = r.commandIn(job, &order{Kind: finish, Seat: seat}, a, g)
	}
	return err
}
