package worker

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
)

// Remote is an arena.Player whose script runs in a worker. The worker starts
// when it is first needed, and again after each broken limit.
type Remote struct {
	File *loader.File
	// Time is the limit for loading, and for each move.
	Time time.Duration
	// Access is the most that the script may ask.
	Access limits.Access
	// Disturbed, if not nil, is told when the worker is killed from outside.
	Disturbed func(error)

	process  *process
	analyzer *solve.Analyzer // of the rules that the worker has
	games    sentGames
	granted  limits.Access // to the script that is loaded
	loaded   loadNote
	returned nim.Place // where its latest move came from
	seed     uint64    // to go with the next order, or 0
	output   capped
}

// Entrant enters it in a tournament, a verification or a grading.
func (r *Remote) Entrant() arena.Entrant {
	return arena.Entrant{
		Name: r.Name(), File: r.File.Name, Source: r.File.Text, Folder: filepath.Dir(r.File.Name), Apart: true,
		Load: r.load, Reseed: r.reseed, Output: r.takeOutput, Close: r.Close,
		Module: func(name string) (string, bool) {
			module, found := r.File.Module(name)
			return module.Text, found
		},
	}
}

// Close ends its worker.
func (r *Remote) Close() {
	if r.process != nil {
		r.process.stop()
		r.process = nil
	}
}

func (r *Remote) load(job *limits.Job, seed uint64, referee sync.Locker) (_ arena.Player, err error) {
	if r.File.Unreadable != "" {
		return nil, &arena.Fault{Cause: arena.NotLoaded, Err: errors.New(r.File.Unreadable)}
	}
	r.granted, r.loaded, r.returned, r.seed = max(r.Access, job.Access), loadNote{}, nim.Place{}, 0
	script := &scriptOrder{Seed: seed, Access: r.granted, Time: r.Time}
	if r.process == nil {
		r.process, err = spawn(job, referee)
		if err != nil {
			return nil, err
		}
		r.analyzer, script.File = nil, r.File
	}
	if _, err := r.command(job, &order{Kind: load, Script: script}); err != nil {
		return nil, err
	}
	return r, nil
}

// reseed begins a new game, in which the worker needs none of the old ones.
func (r *Remote) reseed(seed uint64) {
	r.seed = seed | 1
	r.games.forget()
}

// commandIn gives an order about a game.
func (r *Remote) commandIn(job *limits.Job, o *order, a *solve.Analyzer, g *game.Game) (*note, error) {
	if r.analyzer != a {
		r.analyzer, o.Rules = a, describe(a.Rules)
		r.games.forget()
	}
	o.Game = r.games.describe(g)
	o.Seed, r.seed = r.seed, 0
	return r.command(job, o)
}

// command gives an order, and serves the worker's requests until it has the result.
func (r *Remote) command(job *limits.Job, o *order) (*note, error) {
	metRulesError := false
	for {
		n, err := r.process.exchange(o, limits.Backstop(r.Time))
		if err != nil {
			return nil, r.bury(job)
		}
		if n.Request == nil {
			return n, cmp.Or(job.Stopped(), r.conclude(n, metRulesError))
		}
		o = r.answer(job, n.Request)
		metRulesError = metRulesError || o.Answer.Blamed
	}
}

// bury returns why the worker has died.
func (r *Remote) bury(job *limits.Job) error {
	err := r.process.death(r.wholeScript(), r.Time)
	r.process = nil
	if job.Stopped() != nil {
		return job.Stopped()
	}
	if _, fromOutside := errors.AsType[*arena.Disturbance](err); fromOutside && r.Disturbed != nil {
		r.Disturbed(err)
	}
	return err
}

// wholeScript starts a message about a failure whose line is not known.
func (r *Remote) wholeScript() string { return cmp.Or(r.loaded.Choose.Prefix(), r.File.Name+": ") }

// conclude takes in the result of an order, and returns its failure.
func (r *Remote) conclude(n *note, metRulesError bool) error {
	_, _ = r.output.Write([]byte(n.Output)) // it cannot fail
	r.returned = nim.Place{File: cmp.Or(n.File, r.returned.File), Line: n.Line}
	if n.Loaded != nil {
		r.loaded = *n.Loaded
	}
	fault := &arena.Fault{Cause: n.Cause, Excerpt: n.Excerpt, MetRulesError: metRulesError}
	switch {
	case n.Stuck:
		fault.Cause, fault.Err = arena.TimeLimit, fmt.Errorf("%s%w", r.wholeScript(), limits.Overtime(r.Time))
	case n.Failure == "":
		return nil
	case n.Cause == "":
		return errors.New(n.Failure)
	default:
		fault.Err = errors.New(n.Failure)
	}
	if fault.BrokeLimit() {
		r.Close()
	}
	return fault
}

// answer serves one request. Solving is free, but the script pays for the hooks that it runs.
func (r *Remote) answer(job *limits.Job, q *request) *order {
	if q.Hook == solveHook || q.Hook == formulaHook {
		if err := job.Restricted(r.granted).CheckSolver(); err != nil {
			return &order{Answer: &answer{Failure: err.Error()}}
		}
	}
	if q.Hook == solveHook {
		return &order{Answer: serve(job, r.analyzer, q)}
	}
	o, stopwatch := new(order), limits.StartStopwatch()
	_ = job.Timed(r.Time, func(job *limits.Job) error { // the answer carries any failure
		o.Answer = serve(job, r.analyzer, q)
		return nil
	})
	o.Charge = stopwatch.Elapsed()
	return o
}

func (r *Remote) takeOutput() string {
	printed := text.Clip(string(r.output), outputLimit)
	r.output = r.output[:0]
	return printed
}

// Name implements arena.Player.
func (r *Remote) Name() string { return r.File.DisplayName() }

// Place implements arena.Player.
func (r *Remote) Place() string { return r.returned.Prefix() }

// Start implements arena.Player.
func (r *Remote) Start(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) (err error) {
	if r.loaded.HasStart {
		_, err = r.commandIn(job, &order{Kind: start, Seat: seat}, a, g)
	}
	return err
}

// Choose implements arena.Player.
func (r *Remote) Choose(job *limits.Job, a *solve.Analyzer, g *game.Game) (game.MoveRequest, error) {
	n, err := r.commandIn(job, &order{Kind: choose}, a, g)
	if err != nil {
		return game.MoveRequest{}, err
	}
	return n.Move, nil
}

// Finish implements arena.Player.
func (r *Remote) Finish(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) (err error) {
	if r.loaded.HasFinish {
		_, err = r.commandIn(job, &order{Kind: finish, Seat: seat}, a, g)
	}
	return err
}
