package worker

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
)

const (
	// grace is how long past its limit a worker may take to say so, before it is killed.
	grace = 500 * time.Millisecond
	// startTime is how long a new worker may take to come up.
	startTime = 20 * time.Second
)

// A process is the parent's end of a worker.
type process struct {
	referee sync.Locker
	command *exec.Cmd
	stdin   io.Closer
	in      *gob.Decoder
	out     *gob.Encoder
	crash   lastWords
	killer  *time.Timer
	killed  atomic.Bool // for taking too long

	analyzer *solve.Analyzer // of the rules that the worker has
	game     *game.Game
}

// lastWords keeps the start of a worker's standard error, without its pulse.
type lastWords struct{ capped }

func (w *lastWords) Write(text []byte) (int, error) {
	_, err := w.capped.Write(bytes.Trim(text, "\x00"))
	return len(text), err
}

// spawn starts a worker, and waits until it is up. It dies with job.
func spawn(job *limits.Job, referee sync.Locker) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{referee: referee, command: exec.CommandContext(job, self, Argument)}
	p.command.Env, p.command.Stderr, p.command.SysProcAttr = []string{}, &p.crash, attributes()
	stdin, err := p.command.StdinPipe()
	stdout, err2 := p.command.StdoutPipe()
	err = cmp.Or(err, err2)
	if err == nil {
		err = launch(p.command)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker process: %w", err)
	}
	p.stdin, p.in, p.out = stdin, gob.NewDecoder(stdout), gob.NewEncoder(stdin)
	p.killer = time.AfterFunc(startTime, func() {
		p.killed.Store(true)
		_ = p.command.Process.Kill() // it may have ended already
	})
	p.away(func() {
		err = p.in.Decode(new(note))
		p.killer.Stop()
	})
	if err != nil {
		p.stop()
		return nil, cmp.Or(job.Stopped(), fmt.Errorf("a worker process did not start: %s", text.Line(string(p.crash.capped), 200)))
	}
	return p, nil
}

// away runs wait, during which the worker needs nothing from the referee, and
// lets other games go on meanwhile.
func (p *process) away(wait func()) {
	p.referee.Unlock()
	defer p.referee.Lock()
	wait()
}

func (p *process) stop() {
	p.killer.Stop()
	_, _, _ = p.stdin.Close(), p.command.Process.Kill(), p.command.Wait() // it is meant to end badly
}

// update adds to an order what the worker needs to have g.
func (p *process) update(o *order, a *solve.Analyzer, g *game.Game) {
	if p.analyzer != a {
		p.analyzer, p.game, o.Rules = a, nil, describe(a.Rules)
	}
	common, sent := g, p.game
	for common != nil && common != sent {
		if sent != nil && sent.Depth >= common.Depth {
			sent = sent.Before
		} else {
			common = common.Before
		}
	}
	if common != nil {
		o.Keep = common.Depth
	}
	line := g.Line(o.Keep)
	if common == nil {
		o.Root = &line[0].Position
	}
	for _, after := range line[1:] {
		o.Moves = append(o.Moves, after.Last())
	}
	p.game, o.Verdict = g, g.Verdict
}

// exchange gives an order and serves the worker's requests until it has a result.
// The worker keeps its own time; if it fails to, it is killed. An error means that it has died.
func (p *process) exchange(job *limits.Job, o *order, limit time.Duration, noSolver bool) (*note, error) {
	for left := limit + grace; ; {
		var n note
		var err error
		var arrived time.Time
		p.away(func() {
			began := time.Now()
			p.killer.Reset(left)
			err = p.out.Encode(o)
			if err == nil {
				err = p.in.Decode(&n)
			}
			p.killer.Stop()
			arrived = time.Now()
			left -= arrived.Sub(began)
		})
		if err != nil {
			return nil, err
		}
		if n.Request == nil {
			return &n, nil
		}
		o = &order{Answer: p.answer(job, n.Request, arrived, limit, noSolver)}
		left -= time.Since(arrived) - o.Answer.Free
	}
}

// answer serves one request. Solving is free, and so is waiting for the referee.
func (p *process) answer(job *limits.Job, r *request, arrived time.Time, limit time.Duration, noSolver bool) (a *answer) {
	waited := time.Since(arrived)
	switch {
	case noSolver && (r.Hook == solveHook || r.Hook == formulaHook):
		return &answer{Failure: nim.ErrNoSolver.Error()}
	case r.Hook == solveHook:
		a = serve(job, p.analyzer, r)
		a.Free = time.Since(arrived)
	default:
		_ = job.Timed(limit, func(job *limits.Job) error { // the answer carries any failure
			a = serve(job, p.analyzer, r)
			return nil
		})
		a.Free = waited
	}
	return a
}

// death says why a worker that stopped answering did so.
func (p *process) death(limit time.Duration) *arena.Fault {
	p.stop()
	if p.killed.Load() {
		return &arena.Fault{Cause: arena.TimeLimit, Err: limits.Overtime(limit)}
	}
	why := fmt.Errorf("out of memory: the limit is %v for each opponent here", memoryLimit)
	if !bytes.Contains(p.crash.capped, []byte("memory")) && !bytes.Contains(p.crash.capped, []byte("stack")) {
		why = fmt.Errorf("its process ended (%v), most likely for lack of memory", p.command.ProcessState)
	}
	return &arena.Fault{Cause: arena.MemoryLimit, Err: why}
}
