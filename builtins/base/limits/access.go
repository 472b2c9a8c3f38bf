package limits

import "errors"

// Access says which kinds of help a script may use. Each level closes more than
// the one before it.
type Access int

// The levels of access.
const (
	FullAccess Access = iota
	// NoSolver closes the solver, as --no-solver does.
	NoSolver
	// NoHelp closes the solver and the bundled opponents, as grading does.
	NoHelp
)

// Restricted returns a child with no more than some access. It never opens what
// is closed already, so a script gains nothing by calling another.
func (j *Job) Restricted(access Access) *Job {
	child := j.Child()
	child.Access = max(j.Access, access)
	return child
}

// CheckSolver returns an error if scripts may not ask the solver in this job.
func (j *Job) CheckSolver() error {
	switch j.Access {
	case NoSolver:
		return errors.New("the solver is closed to this script (--no-solver)")
	case NoHelp:
		return errors.New("the solver is closed to a script that is being graded")
	}
	return nil
}

// CheckBundledOpponents returns an error if scripts may not use the bundled opponents in this job.
func (j *Job) CheckBundledOpponents() error {
	if j.Access == NoHelp {
		return errors.New("the bundled opponents are closed to a script that is being graded")
	}
	return nil
}
