package work

import (
	"context"
	"time"
)

// Meter shows the progress of long jobs. It must be safe for concurrent use.
type Meter interface {
	// Show is called often while t runs.
	Show(t *Task, done int)
	// Hide is called when t ends.
	Hide(t *Task)
}

type meterKey struct{}

// WithMeter sends the progress of the jobs under ctx to m.
func WithMeter(ctx context.Context, m Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, m)
}

// Task is one long job.
type Task struct {
	Label string
	Total int // 0 if unknown
	Began time.Time

	ctx   context.Context
	meter Meter
}

// Begin starts a task. The caller must End it.
func Begin(ctx context.Context, label string, total int) *Task {
	meter, _ := ctx.Value(meterKey{}).(Meter)
	return &Task{Label: label, Total: total, Began: time.Now(), ctx: ctx, meter: meter}
}

// Step reports progress, and returns an error if the job must stop.
func (t *Task) Step(done int) error {
	if t.meter != nil {
		t.meter.Show(t, done)
	}
	return Stopped(t.ctx)
}

// End takes the task off the meter.
func (t *Task) End() {
	if t.meter != nil {
		t.meter.Hide(t)
	}
}
