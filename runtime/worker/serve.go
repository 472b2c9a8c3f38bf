package worker

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// A server is the worker's end.
type server struct {
	in  *gob.Decoder
	out *gob.Encoder

	file     *loader.File
	chunk    *vm.Chunk
	opponent *nim.Opponent
	output   capped
	analyzer *solve.Analyzer
	game     *game.Game
	solved   map[string]solve.Answer // under these rules
}

// Serve is the worker's main. It returns once its parent has gone, even if a script still runs.
func Serve(job *limits.Job, in io.Reader, out, pulse io.Writer) error {
	runtime.GOMAXPROCS(1)
	if err := confine(); err != nil {
		return fmt.Errorf("cannot cap the worker's memory: %w", err)
	}
	job.Memory = limits.Memory{Limit: memoryLimit, Remedy: " for each opponent here"}
	job, stop := job.Guard()
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- (&server{in: gob.NewDecoder(in), out: gob.NewEncoder(out)}).run(job) }()
	for beat := time.Tick(time.Second); ; {
		select {
		case err := <-ended:
			return err
		case <-beat: // a write is the one portable way to learn that the parent has died
			if _, err := pulse.Write([]byte{0}); err != nil {
				return err
			}
		}
	}
}

func (s *server) run(job *limits.Job) error {
	if err := s.out.Encode(new(note)); err != nil { // to say that it is up
		return err
	}
	for {
		var o order
		if err := s.in.Decode(&o); err != nil {
			return err
		}
		var n note
		began := time.Now()
		err := s.obey(job, &o, &n)
		if err == nil && time.Since(began) > 5*time.Millisecond { // it may have allocated between two collections
			err = arena.Charge(job, arena.MemoryLimit, job.Reserve(s.file.Name+": the script", limits.MiB))
		}
		if err != nil {
			n.Failure = text.Clip(err.Error(), 2000)
			if fault, ok := errors.AsType[*arena.Fault](err); ok {
				n.Cause = fault.Cause
			}
		}
		n.Output, s.output = string(s.output), s.output[:0]
		if err := s.out.Encode(&n); err != nil {
			return err
		}
	}
}

func (s *server) obey(job *limits.Job, o *order, n *note) (err error) {
	if o.Kind == load {
		err = s.load(job, o.Script)
		if err == nil {
			n.Place = s.opponent.Place()
			n.HasStart, n.HasFinish = s.opponent.Has()
		}
		return arena.Charge(job, arena.NotLoaded, err)
	}
	g, err := s.follow(o)
	if err != nil {
		return err
	}
	switch o.Kind {
	case start:
		err = s.opponent.Start(job, s.analyzer, g, o.Seat)
	case finish:
		err = s.opponent.Finish(job, s.analyzer, g, o.Seat)
	default:
		n.Move, err = s.opponent.Choose(job, s.analyzer, g)
	}
	return err
}

func (s *server) load(job *limits.Job, o *scriptOrder) (err error) {
	s.opponent = nil
	if o.File != nil {
		s.file = o.File
	}
	if s.chunk == nil {
		err = job.Timed(o.Time, func(job *limits.Job) (err error) {
			s.chunk, err = vm.Compile(job, s.file.Source)
			return err
		})
		if err != nil {
			return err
		}
	}
	if o.NoSolver {
		job = job.WithoutSolver()
	}
	scripts := &loader.Loader{World: &loader.World{Stdout: &s.output, Time: o.Time}, Seed: func() uint64 { return o.Seed }}
	loaded, err := scripts.Run(job, s.file, s.chunk, nil, nim.OpponentKind)
	if err != nil {
		return err
	}
	s.opponent = loaded.Opponent
	s.opponent.NoSolver, s.opponent.Oracle = o.NoSolver, s.solve
	return nil
}

// follow brings the worker's copy of the game up to date.
func (s *server) follow(o *order) (*game.Game, error) {
	if o.Rules != nil {
		rules, err := o.Rules.rules(s.ask)
		if err != nil {
			return nil, err
		}
		s.analyzer, s.solved = solve.NewAnalyzer(rules), map[string]solve.Answer{}
	}
	if o.Root != nil {
		s.game = &game.Game{Rules: s.analyzer.Rules, Position: *o.Root}
	}
	for s.game.Depth > o.Keep {
		s.game = s.game.Before
	}
	for _, m := range o.Moves {
		s.game = s.game.Follow(m)
	}
	judged := *s.game
	judged.Verdict = o.Verdict
	return &judged, nil
}

// ask puts a request to the parent. Its answer is never nil.
func (s *server) ask(job *limits.Job, r *request) (*answer, error) {
	o := order{Answer: new(answer)}
	var err error
	job.Pause(func() time.Duration {
		began := time.Now()
		err = s.out.Encode(&note{Request: r})
		if err == nil {
			err = s.in.Decode(&o)
		}
		return time.Since(began) - o.Answer.Free
	})
	switch a := o.Answer; {
	case a.Blamed:
		err = &game.RulesError{Err: errors.New(a.Failure)}
	case a.Failure != "":
		err = errors.New(a.Failure)
	}
	return o.Answer, cmp.Or(job.Stopped(), err)
}

// capped keeps the start of what is written to it, and a byte more to show that there was more.
type capped []byte

func (c *capped) Write(text []byte) (int, error) {
	*c = append(*c, text[:min(len(text), outputLimit+1-len(*c))]...)
	return len(text), nil
}
