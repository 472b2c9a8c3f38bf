package lab

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
)

// EntryOptions say how opponents enter a tournament, a verification or a grading.
type EntryOptions struct {
	// Solver opens or closes the solver and the bundled opponents to all but the bundled opponents
	// themselves. If it is nil they are closed to the entries of a folder or a zip, and open to the rest.
	Solver *bool
	// Entry, if not "", is the name of the file to take from each student's folder.
	Entry string
	// OneSubmission says that a folder or a zip is expected to be one student's, and not a class's.
	OneSubmission bool
}

// Access returns what an entrant may use. inClass says that it came out of a folder or a zip.
func (o EntryOptions) Access(bundled, inClass bool) limits.Access {
	switch {
	case bundled || o.Solver != nil && *o.Solver:
		return limits.FullAccess
	case o.Solver != nil:
		return limits.NoSolver
	case inClass:
		return limits.ClassEntry
	}
	return limits.FullAccess
}

// Source finds the entrants that one word or one Lua value stands for: a script, or a whole class.
type Source func(*limits.Job, EntryOptions) ([]arena.Entrant, error)

// Players are the opponents that a question is about.
type Players struct {
	Sources []Source
	EntryOptions
}

// with calls use with the entrants, and then frees what they took.
func (p Players) with(job *limits.Job, use func([]arena.Entrant) error) error {
	var all []arena.Entrant
	defer func() { arena.CloseAll(all) }()
	for _, find := range p.Sources {
		entrants, err := find(job, p.EntryOptions)
		if err != nil {
			return err
		}
		all = append(all, entrants...)
	}
	return use(all)
}
