package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"nimlab/builtins/base/limits"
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
	seed     *int64        // nil unless --seed was given
	// restoreChance, if not nil, puts the random stream back as it was before --seed.
	restoreChance func()
}

// A session is one run of nimlab: a console, and the Lua state of the person using it.
type session struct {
	settings
	console *repl.Console
	machine *vm.VM
	library *nim.Library
	loader  *loader.Loader
	// promptCommands is kept, since the prompt asks for it at every line.
	promptCommands map[string]repl.Command
	// unfinished is the last analysis, if it was interrupted.
	unfinished *unfinishedAnalysis
	// lastGame is what again repeats, or nil before any game.
	lastGame *lastGame
	// atPrompt says that commands come from the prompt, and not from the shell.
	atPrompt bool

	interrupts  interrupts
	temporaries temporaries
}

func newSession(console *repl.Console) *session {
	s := &session{settings: settings{memory: limits.DefaultMemory}, console: console, promptCommands: describeCommands()}
	s.machine = vm.New(vm.Config{Stdout: console, Seed: rand.Uint64(), System: &vm.System{Stdin: console.Stdin, Stderr: console.Stderr()}})
	s.loader = &loader.Loader{World: new(loader.World), Disk: true, Seed: s.machine.Draw, Caller: s.callerOfBundled}
	s.library = nim.Install(s.machine, s.loader, s)
	return s
}

// Job implements repl.Shell. Every command and every statement runs through it.
func (s *session) Job(parent *limits.Job, run func(*limits.Job) error) (err error) {
	job, cancel := parent.Cancellable()
	defer cancel(nil)
	job.Meter, job.Memory = s.console, limits.Adjustable(s.memory)
	job, stop := job.Guard()
	defer stop()
	s.interrupts.aimAt(cancel)
	defer s.interrupts.aimAt(nil)
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	*s.loader.World = loader.World{Stdout: s.console, Time: cmp.Or(s.moveTime, hostMoveTime)}
	return blameInterrupt(job, run(job))
}

// blameInterrupt gives Ctrl-C as the cause of any failure that follows it, such as
// that of a worker which was stopped as it started.
func blameInterrupt(job *limits.Job, err error) error {
	_, exits := errors.AsType[*vm.Exit](err)
	if err == nil || exits || errors.Is(err, limits.ErrInterrupted) || !errors.Is(job.Stopped(), limits.ErrInterrupted) {
		return err
	}
	return limits.ErrInterrupted
}

// Console implements nim.UserAccess.
func (s *session) Console() play.Console { return s.console }
