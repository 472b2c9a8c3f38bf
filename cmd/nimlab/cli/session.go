package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/play"
	"nimlab/runtime/loader"
	"nimlab/runtime/repl"
	"nimlab/runtime/vm"
)

// How long an opponent may take, in this process and in a worker, unless --move-time says otherwise.
const (
	hostMoveTime   = 10 * time.Second
	workerMoveTime = time.Second
)

// settings are what the flags set, for one command or for the whole session.
type settings struct {
	memory   limits.Bytes
	moveTime time.Duration // 0 for the defaults
	seed     *int64
}

// A session is one run of nimlab: a console, and the Lua state of the person using it.
type session struct {
	settings
	console *repl.Console
	machine *vm.VM
	library *nim.Library
	loader  *loader.Loader
	// unfinished is the rules of the last command if it was interrupted, with what it had computed.
	unfinished *solve.Analyzer

	mu     sync.Mutex
	cancel context.CancelCauseFunc // of the job that Ctrl-C would stop
	told   bool                    // it has been
}

func newSession(console *repl.Console) *session {
	s := &session{settings: settings{memory: limits.DefaultMemory}, console: console}
	s.machine = vm.New(vm.Config{Stdout: console, Seed: rand.Uint64(), System: &vm.System{Stdin: console.Stdin, Stderr: console.Stderr()}})
	s.loader = &loader.Loader{World: new(loader.World), Disk: true, Seed: s.machine.Draw}
	s.library = nim.Install(s.machine, s.loader, s)
	return s
}

// Job implements repl.Shell.
func (s *session) Job(parent *limits.Job, run func(*limits.Job) error) (err error) {
	job, cancel := parent.Cancellable()
	defer cancel(nil)
	job.Meter, job.Memory = s.console, limits.Adjustable(s.memory)
	job, stop := job.Guard()
	defer stop()
	s.setCancel(cancel)
	defer s.setCancel(nil)
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	*s.loader.World = loader.World{Stdout: s.console, Time: cmp.Or(s.moveTime, hostMoveTime)}
	return run(job)
}

func (s *session) setCancel(cancel context.CancelCauseFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel, s.told = cancel, false
}

// interrupt stops the job that is running. It returns false if nimlab should
// exit instead: that job has been told before, or it is waiting on a pipe.
func (s *session) interrupt() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancel == nil || s.told {
		return s.cancel == nil && s.console.Terminal()
	}
	s.cancel(limits.ErrInterrupted)
	s.told = true
	return true
}

// Console implements nim.UserAccess.
func (s *session) Console() play.Console { return s.console }

// global interprets a global variable as a script, if err says that no file has its name.
func (s *session) global(name string, want nim.Kind, err error) (*nim.Script, error) {
	if _, missing := errors.AsType[*loader.NotFoundError](err); !missing {
		return nil, err
	}
	script, failure := s.interpretGlobal(name, want)
	if script == nil && failure == nil {
		return nil, err
	}
	return script, failure
}

// interpretGlobal returns the script that a global variable holds, or nil if there is no such variable.
func (s *session) interpretGlobal(name string, want nim.Kind) (*nim.Script, error) {
	value := s.machine.State().G.Global.RawGetString(name)
	if value == lua.LNil {
		return nil, nil
	}
	script, err := s.library.Interpret(name, value, want)
	if err != nil {
		return nil, fmt.Errorf("the global %s: %w", name, err)
	}
	return script, nil
}
