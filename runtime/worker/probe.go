package worker

import (
	"errors"
	"sync"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/runtime/loader"
)

// Finding is what Probe learns of a file.
type Finding struct {
	// Opponent says that it loaded, and returned an opponent.
	Opponent bool
	// Ran says that it ran to its end but returned something else, as a module does.
	Ran bool
	// Problem says why it is not an opponent, or is "".
	Problem string
	// Required lists the files of the modules that it required as it loaded.
	Required []string
}

// Probe loads a file in a worker of its own, to learn whether it is an opponent.
// Whatever the file does is a Finding: an error means that the question could not be put.
func Probe(job *limits.Job, file *loader.File, limit time.Duration) (Finding, error) {
	r := &remotePlayer{pool: new(Pool), file: file, limit: limit}
	defer r.pool.Close()
	defer r.Unload()
	var referee sync.Mutex
	referee.Lock()
	defer referee.Unlock()
	err := r.load(job, 1, &referee)
	if _, disturbed := errors.AsType[*arena.Disturbance](err); disturbed {
		err = r.load(job, 1, &referee)
	}
	if fault, ok := errors.AsType[*arena.Fault](err); ok {
		return Finding{Ran: r.loaded.Ran, Problem: fault.Error(), Required: r.loaded.Required}, nil
	}
	return Finding{Opponent: err == nil, Required: r.loaded.Required}, err
}
