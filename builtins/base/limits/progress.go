package limits

import "time"

// Meter shows the progress of long jobs. It must be safe for concurrent use.
type Meter interface {
	// Show is called often while t runs.
	Show(t *Task, done int)
	// Hide is called when t ends.
	Hide(t *Task)
}

// Task is one long loop of a job, whose progress is shown.
type Task struct {
	Label string
	Total int // 0 if unknown
	Began time.Time

	job *Job
}

// Begin starts a task. The caller must End it.
func (j *Job) Begin(label string, total int) *Task {
	return &Task{Label: label, Total: total, Began: time.Now(), job: j}
}

// Step reports progress, and returns an error if the job must stop.
func (t *Task) Step(done int) error {
	if t.job.Meter != nil {
		t.job.Meter.Show(t, done)
	}
	return t.job.Stopped()
}

// End takes the task off the meter.
func (t *Task) End() {
	if t.job.Meter != nil {
		t.job.Meter.Hide(t)
	}
}
