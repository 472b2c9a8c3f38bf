package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"nimlab/builtins/arena"
	"nimlab/builtins/game"
	"nimlab/builtins/words"
	"nimlab/builtins/work"
	"nimlab/runtime/script"
)

// Remote is an arena.Player whose script runs in a worker. The worker starts
// when it is first needed, and again after each broken limit.
type Remote struct {
	File     *script.File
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

func (r *Remote) load(ctx context.Context, seed uint64) (_ arena.Player, err error) {
	if r.File.Unreadable != "" {
		return nil, &arena.Fault{Cause: arena.NotLoaded, Err: errors.New(r.File.Unreadable)}
	}
	o := &scriptOrder{Seed: seed, NoSolver: r.NoSolver, Time: r.Time}
	if r.process == nil {
		r.process, err = spawn(ctx)
		if err != nil {
			return nil, err
		}
		o.File = r.File
	}
	r.loaded = &note{Place: r.File.Name + ": "}
	n, err := r.send(ctx, &order{Kind: load, Script: o}, nil)
	if err != nil {
		return nil, err
	}
	r.loaded = n
	return r, nil
}

func (r *Remote) send(ctx context.Context, o *order, g *game.Game) (*note, error) {
	if g != nil {
		r.process.update(o, g)
	}
	n, err := r.process.exchange(ctx, o, r.Time, r.NoSolver)
	if err != nil {
		fault := r.process.death(r.Time)
		r.process, fault.Err = nil, fmt.Errorf("%s%w", r.Place(), fault.Err)
		return nil, cmp.Or(work.Stopped(ctx), error(fault))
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
	return nil, cmp.Or(work.Stopped(ctx), err)
}

func (r *Remote) takeOutput() string {
	text := words.Clip(string(r.output), outputLimit)
	r.output = r.output[:0]
	return text
}

// Name implements arena.Player.
func (r *Remote) Name() string { return r.File.Stem() }

// Place implements arena.Player.
func (r *Remote) Place() string { return r.loaded.Place }

// Start implements arena.Player.
func (r *Remote) Start(ctx context.Context, g *game.Game, seat int) (err error) {
	if r.loaded.HasStart {
		_, err = r.send(ctx, &order{Kind: start, Seat: seat}, g)
	}
	return err
}

// Choose implements arena.Player.
func (r *Remote) Choose(ctx context.Context, g *game.Game) (game.Wanted, error) {
	n, err := r.send(ctx, &order{Kind: choose}, g)
	if err != nil {
		return game.Wanted{}, err
	}
	return n.Move, nil
}

// Finish implements arena.Player.
func (r *Remote) Finish(ctx context.Context, g *game.Game, seat int) (err error) {
	if r.loaded.HasFinish {
		_, err = r.send(ctx, &order{Kind: finish, Seat: seat}, g)
	}
	return err
}
