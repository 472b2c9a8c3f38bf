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
	"nimlab/runtime/loader"
)

// Remote is an arena.Player whose script runs in a worker. The worker starts
// when it is first needed, and again after each broken limit.
type Remote struct {
	File     *loader.File
	Time     time.Duration
	NoSolver bool

	process *process
	loaded  *note
	output  capped
}

// Entrant enters it in a tournament.
func (r *Remote) Entrant() arena.Entrant {
	return arena.Entrant{Name: r.Name(), Folder: filepath.Dir(r.File.Name), Apart: true, Load: r.load, Output: r.takeOutput}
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
	o := &scriptOrder{Seed: seed, NoSolver: r.NoSolver, Time: r.Time}
	if r.process == nil {
		r.process, err = spawn(job, referee)
		if err != nil {
			return nil, err
		}
		o.File = r.File
	}
	r.loaded = &note{Place: r.File.Name + ": "}
	n, err := r.send(job, &order{Kind: load, Script: o}, nil, nil)
	if err != nil {
		return nil, err
	}
	r.loaded = n
	return r, nil
}

func (r *Remote) send(job *limits.Job, o *order, a *solve.Analyzer, g *game.Game) (*note, error) {
	if g != nil {
		r.process.update(o, a, g)
	}
	n, err := r.process.exchange(job, o, r.Time, r.NoSolver)
	if err != nil {
		fault := r.process.death(r.Time)
		r.process, fault.Err = nil, fmt.Errorf("%s%w", r.Place(), fault.Err)
		return nil, cmp.Or(job.Stopped(), error(fault))
	}
	_, _ = r.output.Write([]byte(n.Output)) // it cannot fail
	if n.Failure == "" {
		return n, nil
	}
	err = errors.New(n.Failure)
	if n.Cause != "" {
		fault := &arena.Fault{Cause: n.Cause, Err: err}
		if fault.BrokeLimit() {
			r.Close()
		}
		err = fault
	}
	return nil, cmp.Or(job.Stopped(), err)
}

func (r *Remote) takeOutput() string {
	content := text.Clip(string(r.output), outputLimit)
	r.output = r.output[:0]
	return content
}

// Name implements arena.Player.
func (r *Remote) Name() string { return r.File.Stem() }

// Place implements arena.Player.
func (r *Remote) Place() string { return r.loaded.Place }

// Start implements arena.Player.
func (r *Remote) Start(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) (err error) {
	if r.loaded.HasStart {
		_, err = r.send(job, &order{Kind: start, Seat: seat}, a, g)
	}
	return err
}

// Choose implements arena.Player.
func (r *Remote) Choose(job *limits.Job, a *solve.Analyzer, g *game.Game) (game.MoveRequest, error) {
	n, err := r.send(job, &order{Kind: choose}, a, g)
	if err != nil {
		return game.MoveRequest{}, err
	}
	return n.Move, nil
}

// Finish implements arena.Player.
func (r *Remote) Finish(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) (err error) {
	if r.loaded.HasFinish {
		_, err = r.send(job, &order{Kind: finish, Seat: seat}, a, g)
	}
	return err
}
