package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// keptMistakes is how many of an entrant's mistakes a Grade holds.
const keptMistakes = 5

// Grading is each entrant taking each exam, with the solver and the bundled
// opponents closed to it. A grade never depends on who else enters.
type Grading struct {
	Entrants []Entrant
	Exams    []Exam
	Seed     int64
}

// Grade is how one entrant did in one exam.
type Grade struct {
	// Name is the entrant's, made to differ from the others'.
	Name string
	// Entrant and Exam are indexes into the lists of the Grading.
	Entrant, Exam int
	// NotLost counts the tries, each a position in one seat, in which the mover had a
	// win or a draw. Kept counts those of them in which the move kept that outcome.
	NotLost, Kept int
	// Positions counts the unfinished positions. Wrong counts those with a mistake in
	// either seat, Forfeits those with a forfeit, and Untried those of the forfeits in
	// which the script was not run, as it did not load or had broken too many limits.
	Positions, Wrong, Forfeits, Untried int
	// NotLoaded is why the script did not load, or nil.
	NotLoaded *Fault
	// Mistakes are the smallest few, smallest first, each in another position.
	Mistakes []Mistake
	// Read is the fields that the hooks read, and so those that tell positions apart.
	Read game.Fields
}

// Score is the share of the tries not lost in which the move kept the outcome.
// If all were lost, it is 1 for a script that never forfeited, and else 0.
func (g Grade) Score() float64 {
	switch {
	case g.NotLost > 0:
		return float64(g.Kept) / float64(g.NotLost)
	case g.Forfeits > 0:
		return 0
	}
	return 1
}

// A paper is an exam that is ready to be taken.
type paper struct {
	Exam
	*trials
	// order lists the trials: first the notLost that count for the score, and then the
	// rest. A script that loops when it finds no winning move thus loses nothing by it.
	order   []int
	notLost int
}

func newPaper(job *limits.Job, exam Exam) (*paper, error) {
	if exam.Start.Over() {
		return nil, errors.New("the game is over before it starts")
	}
	if err := checkPositions(job, exam.Start); err != nil {
		return nil, err
	}
	found, err := exam.prepare(job)
	if err != nil {
		return nil, err
	}
	p := &paper{Exam: exam, trials: found}
	var lost []int
	for i, t := range p.list {
		outcome, err := exam.Analyzer.Outcome(job, t.Game)
		err = cmp.Or(err, job.Stopped())
		if err != nil {
			return nil, err
		}
		if outcome == game.Lost {
			lost = append(lost, i)
		} else {
			p.order = append(p.order, i)
		}
	}
	p.notLost, p.order = len(p.order), append(p.order, lost...)
	return p, nil
}

// A grader is a grading in progress. Its mutex is the referee's.
type grader struct {
	Grading
	sync.Mutex
	entries []entry
	papers  []*paper
	grades  []Grade
	task    *limits.Task
	begun   int // entrants
	tried   int // trials, of all entrants
	err     error
}

// Run returns a grade for each entrant and exam: the first entrant's, in the order
// of the exams, and then the next entrant's. Each core grades one entrant at a time.
func (g Grading) Run(job *limits.Job) ([]Grade, error) {
	r := &grader{Grading: g, entries: enter(g.Entrants), grades: make([]Grade, len(g.Entrants)*len(g.Exams))}
	total := 0
	for _, exam := range g.Exams {
		p, err := newPaper(job, exam)
		if err != nil && len(g.Exams) > 1 && exam.Start.Rules.Name != "" && job.Stopped() == nil {
			err = fmt.Errorf("%s: %w", exam.Start.Rules.Name, err)
		}
		if err != nil {
			return nil, err
		}
		r.papers, total = append(r.papers, p), total+len(p.list)*len(g.Entrants)
	}
	r.task = job.Begin("moves graded", total)
	defer r.task.End()
	onEachCore(job, g.Entrants, r.lane)
	if r.err != nil {
		return nil, r.err
	}
	return r.grades, nil
}

// lane grades entrants until none is left.
func (r *grader) lane(job *limits.Job) {
	r.Lock()
	defer r.Unlock()
	for r.begun < len(r.entries) && r.err == nil {
		r.begun++
		err := r.gradeEntrant(job, r.begun-1)
		r.err = cmp.Or(r.err, err)
	}
}

func (r *grader) gradeEntrant(job *limits.Job, index int) error {
	if r.entries[index].Apart {
		defer CloseAll(r.Entrants[index : index+1]) // so that there is a process for each core, and not for each entrant
	}
	var notLoaded *Fault // loading does not depend on the rules, so one failure is enough
	answered := false    // it has once come back within its limits
	for number, p := range r.papers {
		fresh := r.entries[index] // limits broken under other rules do not count
		seed := seedOf(r.Seed, fresh.stem, p.Start.Rules.Name)
		s := newSitting(side{entry: &fresh, seed: seed, access: limits.NoHelp, fault: notLoaded}, p.Exam, r)
		s.trials, s.lastChance = p.trials, number > 0 && !answered
		if err := s.load(job); err != nil {
			return err
		}
		s.reseed(seedOf(s.seed))
		notLoaded = s.fault
		grade := &r.grades[index*len(r.papers)+number]
		*grade = Grade{Name: s.Name, Entrant: index, Exam: number, NotLost: p.notLost, Positions: p.positions, NotLoaded: notLoaded, Read: p.read}
		if err := r.sit(job, s, p, grade); err != nil {
			return err
		}
		answered = answered || s.answered
	}
	return nil
}

// sit takes an entrant through a paper, and fills in its grade.
func (r *grader) sit(job *limits.Job, s *sitting, p *paper, grade *Grade) error {
	marks := marks{worst: make([]mark, p.positions), smallest: map[int]*Mistake{}}
	for done, i := range p.order {
		r.tried++
		if err := cmp.Or(r.err, r.task.Step(r.tried)); err != nil {
			return err
		}
		position := p.list[i].position
		if marks.worst[position] == brokeLimit {
			continue // in the other seat it would only break the limit again
		}
		mistake, err := s.try(job, i)
		if err != nil {
			return err
		}
		if mistake != nil {
			marks.add(position, mistake, s.fault == nil)
		} else if done < p.notLost {
			grade.Kept++
		}
	}
	stalls, err := s.stalls(job)
	for _, i := range slices.Sorted(maps.Keys(stalls)) {
		marks.add(p.list[i].position, stalls[i], true)
		grade.Kept--
	}
	marks.sumUp(grade)
	return err
}

// A mark is what went wrong in a position. Of two seats' marks, the higher counts.
type mark uint8

const (
	noMistake mark = iota
	badMove
	untried
	forfeited
	brokeLimit
)

// marks collects an entrant's mistakes in one exam, by position.
type marks struct {
	worst    []mark
	smallest map[int]*Mistake
}

// add notes a mistake. ran says that the script was run in that position.
func (m *marks) add(position int, mistake *Mistake, ran bool) {
	mark := forfeited
	switch {
	case !ran:
		mark = untried
	case mistake.Forfeit == nil:
		mark = badMove
	case mistake.Forfeit.BrokeLimit():
		mark = brokeLimit
	}
	m.worst[position] = max(m.worst[position], mark)
	if !ran || m.smallest[position] != nil {
		return
	}
	m.smallest[position] = mistake
	if len(m.smallest) > keptMistakes {
		delete(m.smallest, slices.Max(slices.Collect(maps.Keys(m.smallest))))
	}
}

func (m *marks) sumUp(grade *Grade) {
	var counts [brokeLimit + 1]int
	for _, mark := range m.worst {
		counts[mark]++
	}
	grade.Untried = counts[untried]
	grade.Forfeits = counts[untried] + counts[forfeited] + counts[brokeLimit]
	grade.Wrong = grade.Forfeits + counts[badMove]
	for _, position := range slices.Sorted(maps.Keys(m.smallest)) {
		grade.Mistakes = append(grade.Mistakes, *m.smallest[position])
	}
}
