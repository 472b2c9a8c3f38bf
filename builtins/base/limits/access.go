package limits

import "errors"

// Access says whether a script may ask for help, from the solver or from the bundled opponents.
// Every level but FullAccess closes both. They differ in the reason that they give.
type Access int

// The levels of access.
const (
	FullAccess Access = iota
	// ClassEntry is for the scripts in a folder or a zip.
	ClassEntry
	// NoSolver is what --no-solver asks for.
	NoSolver
	// Graded is for a script that is being graded.
	Graded
)

var closedTo = [...]string{
	ClassEntry: "the entries of a folder or a zip, unless --solver is given",
	NoSolver:   "this script (--no-solver)",
	Graded:     "a script that is being graded",
}

// Restricted returns a child with no more than some access. It never opens what
// is closed already, so a script gains nothing by calling another.
func (j *Job) Restricted(access Access) *Job {
	child := j.Child()
	child.Access = max(j.Access, access)
	return child
}

// CheckSolver returns an error if scripts may not ask the solver in this job.
func (j *Job) CheckSolver() error { return j.checkOpen("the solver is") }

// CheckBundledOpponents returns an error if scripts may not use the bundled opponents in this job.
func (j *Job) CheckBundledOpponents() error { return j.checkOpen("the bundled opponents are") }

func (j *Job) checkOpen(subject string) error {
	if j.Access == FullAccess {
		return nil
	}
	return errors.New(subject + " closed to " + closedTo[j.Access])
}
