// Package course holds what nimlab knows of a class apart from its scripts: who
// handed each in, and how a score becomes a mark.
package course

// Student is who handed in a script, as far as the course system's download tells.
// It is empty for a script that came by itself.
type Student struct {
	// Name is as the download gives it, so two students may share one.
	Name string
	// ID is the course system's number or user name for them.
	ID    string
	Email string
	// Team is alike for students who handed in one piece of work together, and else "".
	Team string
	Late bool
	// Note says which attempt and which file were taken, where there was a choice.
	Note string
	// FeedbackFile is the name under which the course system takes a text file back, or "".
	FeedbackFile string
}
