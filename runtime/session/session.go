// Package session is one person's use of nimlab, wherever it runs. It holds their Lua
// state and their limits, turns names into scripts, games and entrants, and runs the
// prompt, which sends each line to its command or to Lua.
//
// It knows no flag and no terminal. A Host hands it what needs an operating system, so
// it also builds as WebAssembly.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/play"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
	"nimlab/runtime/worker"
)

// How long an opponent may take, in this process and in a worker, unless MoveTime says otherwise.
const (
	hostMoveTime   = 10 * time.Second
	workerMoveTime = time.Second
)

// ErrReported ends a run whose errors have all been shown.
var ErrReported = errors.New("reported")

// UsageError is a command line that makes no sense.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }
func (e UsageError) Unwrap() error { return e.Err }

// Usage makes a UsageError, as fmt.Errorf would.
func Usage(format string, values ...any) error { return UsageError{fmt.Errorf(format, values...)} }

// Settings hold for one command, or for the whole session.
type Settings struct {
	Memory   limits.Bytes
	MoveTime time.Duration // 0 for the defaults
	Seed     *int64        // nil unless SetSeed was called
	// restoreChance, if not nil, puts the random stream back as it was before SetSeed.
	restoreChance func()
}

// Session is one run of nimlab: a console, and the Lua state of the person using it.
type Session struct {
	Settings
	Host    Host
	Console Console
	// AtPrompt says that commands come from the prompt, and not from the shell.
	AtPrompt bool

	machine *vm.VM
	library *nim.Library
	loader  *loader.Loader
	workers worker.Pool
	// unfinished is the last analysis, if it was interrupted.
	unfinished *Setup
	// lastGame is what PlayAgain repeats, or nil before any game.
	lastGame *lastGame
	// scriptsRead is nil except during Rerun.
	scriptsRead scriptVersions
}

// New starts a session.
func New(host Host) *Session {
	s := &Session{Settings: Settings{Memory: limits.DefaultMemory}, Host: host, Console: host.Console()}
	s.machine = s.newMachine(rand.Uint64())
	s.loader = &loader.Loader{World: new(loader.World), Disk: true, Seed: s.machine.SeedForAnother, Caller: s.machine.RunningFile}
	s.library = nim.Install(s.machine, s.loader, userAccess{host, s})
	s.workers.Disturbed = func(why error) {
		fmt.Fprintf(s.Console.Stderr(), "note: %s; starting it again\n", text.Line(why.Error(), 400))
	}
	return s
}

// newMachine makes a Lua state with the whole standard library.
func (s *Session) newMachine(seed uint64) *vm.VM {
	return vm.New(vm.Config{Stdout: s.Console, Seed: seed, System: &vm.System{Stdin: s.Console.Stdin, Stderr: s.Console.Stderr()}})
}

// Job calls run with a job that is within the limits, and that Ctrl-C stops. Every command and statement runs through it.
func (s *Session) Job(parent *limits.Job, run func(*limits.Job) error) (err error) {
	job, cancel := parent.Cancellable()
	defer cancel(nil)
	job.Meter, job.Memory = s.Console, limits.Adjustable(s.Memory)
	job.ReadScript = s.scriptsRead.note
	job, stop := job.Guard()
	defer stop()
	s.Host.AimInterrupts(cancel)
	defer s.Host.AimInterrupts(nil)
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	*s.loader.World = loader.World{Stdout: s.Console, Time: cmp.Or(s.MoveTime, hostMoveTime)}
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

// KeepOutputClean sends what scripts print during this job to standard error, since a program may read the result.
func (s *Session) KeepOutputClean() { s.loader.Stdout = s.Console.Stderr() }

// Note writes a line of prose to standard error.
func (s *Session) Note(format string, values ...any) { text.Say(s.Console.Stderr(), format, values...) }

// SetSeed fixes all chance.
func (s *Session) SetSeed(seed int64) {
	if s.restoreChance == nil {
		s.restoreChance = s.machine.SaveRandom()
	}
	s.machine.Seed(uint64(seed))
	s.Seed = &seed
}

// DrawSeed returns the seed that was set, or else a new one that is short enough to type.
func (s *Session) DrawSeed() int64 {
	return *cmp.Or(s.Seed, new(int64(arena.DrawSeed(s.machine.Draw()))))
}

// keepingSettings calls run, and then undoes what it has set.
func (s *Session) keepingSettings(run func() error) error {
	before := s.Settings
	s.restoreChance = nil
	defer func() {
		if s.restoreChance != nil {
			s.restoreChance()
		}
		s.Settings = before
	}()
	return run()
}

// userAccess implements nim.UserAccess.
type userAccess struct {
	Host
	*Session
}

func (u userAccess) Console() play.Console { return u.Session.Console }

// WriteFile does not count as a save, or a script that keeps its own data would run again for ever under Rerun.
func (u userAccess) WriteFile(name string, write func(io.Writer) error) error {
	defer delete(u.scriptsRead, filepath.Clean(name))
	return u.Host.WriteFile(name, write)
}
