package worker

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// longestFailure caps the message of a script's error.
const longestFailure = 2000

// A server is the worker's end.
type server struct {
	in      *gob.Decoder
	out     *gob.Encoder
	writing sync.Mutex // guards out

	file     *loader.File
	chunk    *vm.Chunk
	opponent *scripted.Opponent
	lastFile string // of the latest return, as the parent has heard
	output   capped
	analyzer *solve.Analyzer
	games    heldGames
	solved   map[string]solve.Answer // under these rules
}

func newServer(in io.Reader, out io.Writer) *server {
	return &server{in: gob.NewDecoder(in), out: gob.NewEncoder(out)}
}

func (s *server) send(n *note) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.out.Encode(n)
}

// run obeys orders until the parent hangs up.
func (s *server) run(job *limits.Job) error {
	result := new(note) // the first says that it is up
	for {
		if err := s.send(result); err != nil {
			return err
		}
		var o order
		if err := s.in.Decode(&o); err != nil {
			return err
		}
		result = s.carryOut(job, &o)
	}
}

// carryOut obeys an order, and returns its result.
func (s *server) carryOut(job *limits.Job, o *order) (n *note) {
	n = new(note)
	defer func() {
		if panicked := recover(); panicked != nil {
			n.Failure = fmt.Sprintf("internal error in the worker of %s: %v", s.file.Name, panicked)
		}
	}()
	began := time.Now()
	err := s.obey(job, o, n)
	if err == nil && time.Since(began) > 5*time.Millisecond { // it may have allocated between two collections
		err = arena.Charge(job, arena.MemoryLimit, job.Reserve(s.file.Name+": the script", limits.MiB))
		n.Large = limits.InUse() > memoryLimit/8
	}
	if err != nil {
		n.Failure = cmp.Or(text.Clip(err.Error(), longestFailure), "an error with no message")
		n.Excerpt = text.Clip(vm.Excerpt(err), longestFailure)
	}
	if fault, ok := errors.AsType[*arena.Fault](err); ok {
		n.Cause = fault.Cause
	}
	n.Output, s.output = string(s.output), s.output[:0]
	return n
}

func (s *server) obey(job *limits.Job, o *order, n *note) (err error) {
	if o.Kind == load {
		n.Loaded = new(loadNote)
		return arena.Charge(job, arena.NotLoaded, s.load(job.Restricted(o.Script.Access), o.Script, n.Loaded))
	}
	if o.Rules != nil {
		rules, err := o.Rules.rules(s.ask)
		if err != nil {
			return err
		}
		s.analyzer, s.solved = solve.NewAnalyzer(rules), map[string]solve.Answer{}
	}
	if o.Seed != 0 {
		s.opponent.Reseed(o.Seed)
	}
	g := s.games.rebuild(s.analyzer.Rules, &o.Game)
	switch o.Kind {
	case start:
		err = s.opponent.Start(job, s.analyzer, g, o.Seat)
	case finish:
		err = s.opponent.Finish(job, s.analyzer, g, o.Seat)
	default:
		n.Move, err = s.opponent.Choose(job, s.analyzer, g)
		returned := s.opponent.Returned
		n.Line = returned.Line
		if returned.File != s.lastFile {
			n.File, s.lastFile = returned.File, returned.File
		}
	}
	return err
}

// load runs the script afresh, and notes what that shows.
func (s *server) load(job *limits.Job, o *scriptOrder, loaded *loadNote) error {
	s.opponent, s.lastFile = nil, ""
	if o.File != nil {
		s.file, s.chunk = o.File, nil
	}
	if s.analyzer != nil {
		s.analyzer = solve.NewAnalyzer(s.analyzer.Rules) // without the tables that the last script had it compute
	}
	if s.chunk == nil {
		err := job.Timed(o.Time, func(job *limits.Job) (err error) {
			s.chunk, err = vm.Compile(job, s.file.Source)
			return err
		})
		if err != nil {
			return err
		}
	}
	scripts := &loader.Loader{
		World:    &loader.World{Stdout: &s.output, Time: o.Time},
		Seed:     func() uint64 { return o.Seed },
		Required: func(file string) { loaded.Required = append(loaded.Required, file) },
	}
	script, err := scripts.Run(job, s.file, s.chunk, scripted.OpponentKind)
	if err != nil {
		_, loaded.Ran = errors.AsType[*loader.ResultError](err)
		return err
	}
	s.opponent = script.Opponent
	s.opponent.Access, s.opponent.Oracle = o.Access, s.solve
	loaded.Ran, loaded.Choose = true, s.opponent.Defined()
	loaded.HasStart, loaded.HasFinish = s.opponent.Has()
	return nil
}

// ask puts a request to the parent. Its answer is never nil. The script pays for the
// work at this end and what the parent charges, and not for the wait.
func (s *server) ask(job *limits.Job, r *request) (*answer, error) {
	reply := order{Answer: new(answer)}
	var err error
	job.Pause(func() time.Duration {
		stopwatch := limits.StartStopwatch()
		err = s.send(&note{Request: r})
		if err == nil {
			err = s.in.Decode(&reply)
		}
		if !ownClock {
			return reply.Answer.Charge
		}
		return stopwatch.Elapsed() + reply.Answer.Charge
	})
	return reply.Answer, cmp.Or(job.Stopped(), reply.Answer.failure(), err)
}
