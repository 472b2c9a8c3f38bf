package arena

import (
	"errors"
	"fmt"
	"hash/fnv"
	"runtime"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
)

const (
	// mostBrokenLimits is how many limits an entrant may break before it plays no more.
	mostBrokenLimits = 3
	// mostDisturbances is how often one game is played again after a Disturbance.
	mostDisturbances = 3
	// mostAudits is after how many of an entrant's failures the rules are checked.
	mostAudits = 8
)

// Entrant is an opponent that can be loaded afresh.
type Entrant struct {
	Name string
	// File is the path of its script, and Source the text. Both are "" if it has none.
	File, Source string
	// Folder holds its file. It tells apart entrants with one name.
	Folder string
	// Module, if set, returns the text that require would read for it.
	Module func(name string) (text string, found bool)
	// Apart says that it runs in a process of its own.
	Apart bool
	// Load returns a player that has no more access than job, or a *Fault if the script
	// is to blame. The caller holds referee whenever it calls the player, which may let
	// go of it while it waits for another process.
	Load func(job *limits.Job, seed uint64, referee sync.Locker) (Player, error)
	// Reseed, if set, restarts the loaded player's random stream.
	Reseed func(seed uint64)
	// Output, if set, returns what it has printed since the last call.
	Output func() string
	// Close, if set, frees what Load and Reseed took. It may be called more than once.
	Close func()
}

func (e *Entrant) reseed(seed uint64) {
	if e.Reseed != nil {
		e.Reseed(seed)
	}
}

func (e *Entrant) output() string {
	if e.Output == nil {
		return ""
	}
	return e.Output()
}

// CloseAll closes some entrants. It waits for their processes side by side.
func CloseAll(entrants []Entrant) {
	var closing sync.WaitGroup
	for _, e := range entrants {
		if e.Close != nil && e.Apart {
			closing.Go(e.Close)
		} else if e.Close != nil {
			e.Close()
		}
	}
	closing.Wait()
}

func allApart(entrants []Entrant) bool {
	return !slices.ContainsFunc(entrants, func(e Entrant) bool { return !e.Apart })
}

// onEachCore runs lane on each core, and waits for them all. It runs just one if an
// entrant is in this process, since a Lua state serves one goroutine at a time.
func onEachCore(job *limits.Job, entrants []Entrant, lane func(*limits.Job)) {
	count := runtime.GOMAXPROCS(0)
	if !allApart(entrants) {
		count = 1
	}
	var lanes sync.WaitGroup
	for range count {
		lanes.Go(func() { lane(job.Fork()) })
	}
	lanes.Wait()
}

// seedOf makes a seed that depends on some names and numbers, and on nothing else.
func seedOf(parts ...any) uint64 {
	hash := fnv.New64a()
	for _, part := range parts {
		fmt.Fprint(hash, part, "\x00")
	}
	return hash.Sum64()
}

// An entry is an entrant's progress through a tournament or an exam.
type entry struct {
	Entrant
	tally
	// stem is its name before others' clashed with it. Its seeds come from this, so
	// that they do not depend on who else enters.
	stem       string
	failures   int    // forfeits and bad moves for which the rules may have been audited
	broken     int    // limits
	lastBroken *Fault // the latest of them
}

// enter makes the entries of some entrants, with names that differ.
func enter(entrants []Entrant) []entry {
	named := slices.Clone(entrants)
	distinguish(named)
	entries := make([]entry, len(named))
	for i := range entries {
		entries[i] = entry{Entrant: named[i], stem: entrants[i].Name}
	}
	return entries
}

// A side is an entrant with its script loaded, for one pairing or one exam.
type side struct {
	*entry
	seed   uint64 // for loading
	access limits.Access
	player Player
	fault  *Fault // why it cannot play
}

// ready loads a side's script, if it has none and may have one. If the side cannot
// play, its fault says why.
func (s *side) ready(job *limits.Job, referee sync.Locker) error {
	if s.broken >= mostBrokenLimits {
		why := fmt.Errorf("out after %d broken limits, the last being: %w", mostBrokenLimits, s.lastBroken.Err)
		s.fault = &Fault{Cause: s.lastBroken.Cause, Err: why}
	}
	if s.player != nil || s.fault != nil {
		return nil //nolint:nilerr // a fault forfeits games, and does not end the job
	}
	player, err := s.Load(job.Restricted(s.access), s.seed, referee)
	if fault, ok := errors.AsType[*Fault](err); ok {
		s.fault = fault
		s.countBroken(fault)
		return nil
	}
	s.player = player
	return err
}

// countBroken counts a fault if it is a broken limit. The script's process has then
// ended, so it must be loaded again.
func (s *side) countBroken(fault *Fault) {
	if fault != nil && fault.BrokeLimit() {
		s.player, s.lastBroken = nil, fault
		s.broken++
	}
}

// undisturbed calls attempt until no Disturbance ends it, or a few have. After each
// the sides lose their scripts and what these printed, so that it starts afresh.
func undisturbed(attempt func() error, sides ...*side) (err error) {
	defer func() { // on a lane's goroutine nothing else would keep a panic from ending the prompt
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("internal error: %v", panicked)
		}
	}()
	for count := 0; ; count++ {
		err := attempt()
		if _, disturbed := errors.AsType[*Disturbance](err); !disturbed || count == mostDisturbances {
			return err
		}
		for _, s := range sides {
			s.player = nil
			s.output()
		}
	}
}
