package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// keptMistakes is how many of an entrant's mistakes a Grade holds.
const keptMistakes = 5

// DefaultGradingSeed is the seed of a grading that is given none, so that its sheet is the same every time.
const DefaultGradingSeed = 1

// Grading is each entrant taking each exam, with the solver and the bundled opponents
// closed to it. A grade never depends on who else enters, or on the entrant's name.
type Grading struct {
	Entrants []Entrant
	Exams    []Exam
	Seed     int64
	// WithChance has it work out Grade.Chance, for which the solver rates every legal move.
	WithChance bool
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
	// LostForfeits counts the other tries, those in lost positions, that it forfeited.
	LostForfeits int
	// Chance is the score that random legal moves get on average, if the Grading asked for it.
	Chance float64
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

// Score is the share of good moves among the tries that were not lost, and those that were
// forfeited. It is 1 only for a script that never forfeits.
func (g Grade) Score() float64 {
	if g.NotLost+g.LostForfeits == 0 {
		return 1
	}
	return float64(g.Kept) / float64(g.NotLost+g.LostForfeits)
}

// A preparedExam is an exam with its trials found and solved.
type preparedExam struct {
	Exam
	*positions.Trials
	// order lists the trials: first the notLost, and then the rest. A script that loops
	// when it finds no winning move is thus not out before it has shown what it can do.
	order   []int
	notLost int
	chance  float64
}

func (g Grading) prepare(job *limits.Job, exam Exam) (*preparedExam, error) {
	if exam.Start.Over() {
		return nil, errors.New("the game is over before it starts")
	}
	exam.Analyzer = exam.Analyzer.Exact()
	trials, err := positions.All(job, exam.Start, math.MaxInt)
	if err == nil {
		_, err = exam.Analyzer.Outcome(job, exam.Start) // the largest first, so that the solver sizes its tables once
	}
	if err != nil {
		return nil, err
	}
	p := &preparedExam{Exam: exam, Trials: trials}
	var lost []int
	keptByChance := 0.0
	for i, t := range p.List {
		outcome, err := exam.Analyzer.Outcome(job, t.Game)
		if err == nil && outcome != game.Lost && g.WithChance {
			var share float64
			share, err = shareOfGoodMoves(job, exam.Analyzer, t.Game, outcome)
			keptByChance += share
		}
		if err = cmp.Or(err, job.Stopped()); err != nil {
			return nil, err
		}
		if outcome == game.Lost {
			lost = append(lost, i)
		} else {
			p.order = append(p.order, i)
		}
	}
	p.notLost, p.order = len(p.order), append(p.order, lost...)
	if p.notLost > 0 {
		p.chance = keptByChance / float64(p.notLost)
	} else if g.WithChance {
		p.chance = 1
	}
	return p, nil
}

// shareOfGoodMoves is the share of the legal moves that keep a game's outcome.
func shareOfGoodMoves(job *limits.Job, a *solve.Analyzer, g *game.Game, outcome game.Outcome) (float64, error) {
	children, err := g.Children(job)
	good := 0
	for i := 0; i < len(children) && err == nil; i++ {
		var left game.Outcome
		left, err = a.Outcome(job, &children[i])
		if left.Opposite() >= outcome {
			good++
		}
	}
	return float64(good) / float64(len(children)), err
}

// A grader is a grading in progress.
type grader struct {
	Grading
	*referee
	exams []*preparedExam
	task  *limits.Task
	tried int // trials, of all entrants
}

// Run returns a grade for each entrant and exam: the first entrant's, in the order of the
// exams, and then the next entrant's. Each core grades one entrant at a time.
// After Ctrl-C it returns the grades of those who had finished, with the error.
func (g Grading) Run(job *limits.Job) ([]Grade, error) {
	r, total := &grader{Grading: g, referee: newReferee(g.Entrants)}, 0
	for _, exam := range g.Exams {
		p, err := g.prepare(job, exam)
		if err != nil && len(g.Exams) > 1 && exam.Start.Rules.Name != "" && job.Stopped() == nil {
			err = fmt.Errorf("%s: %w", exam.Start.Rules.Name, err)
		}
		if err != nil {
			return nil, err
		}
		r.exams, total = append(r.exams, p), total+len(p.List)*len(g.Entrants)
	}
	r.task = job.Begin("moves graded", total)
	defer r.task.End()
	r.introduceRivals()
	grades := make([][]Grade, len(r.entries))
	err := r.inParallel(job, len(r.entries), func(job *limits.Job, i int) (err error) {
		grades[i], err = r.gradeEntrant(job, i)
		return err
	})
	if err != nil && !interrupted(job, err) {
		return nil, err
	}
	return slices.Concat(grades...), err
}

// gradeEntrant returns a grade for each exam, or none.
func (r *grader) gradeEntrant(job *limits.Job, index int) (grades []Grade, _ error) {
	e := r.entries[index]
	var notLoaded *Fault // loading does not depend on the rules, so one failure is enough
	answered := false    // it has once come back within its limits
	for number, exam := range r.exams {
		e.failures = 0
		s := newExaminee(&contestant{entry: e, referee: r, seed: seedOf(r.Seed), access: limits.Graded, fault: notLoaded}, exam.Exam)
		s.Trials, s.lastChance = exam.Trials, number > 0 && !answered
		grade := Grade{Name: e.Name, Entrant: index, Exam: number, NotLost: exam.notLost, Chance: exam.chance}
		if err := r.examine(job, s, exam, &grade); err != nil {
			return nil, err
		}
		grades, notLoaded, answered = append(grades, grade), grade.NotLoaded, answered || s.answered
	}
	return grades, nil
}

// examine takes an entrant through an exam, and fills in its grade.
func (r *grader) examine(job *limits.Job, s *examinee, exam *preparedExam, grade *Grade) error {
	defer s.unload()
	if err := s.load(job); err != nil {
		return err
	}
	grade.NotLoaded, grade.Positions, grade.Read = s.fault, exam.Positions, exam.Read
	if s.fault == nil {
		s.instance.Reseed(seedOf(s.seed))
	}
	log := mistakeLog{worst: make([]severity, exam.Positions), smallest: map[int]*Mistake{}}
	for done, i := range exam.order {
		r.tried++
		if err := r.task.Step(r.tried); err != nil {
			return err
		}
		position := exam.List[i].Number
		got := brokeLimit // if it did so in the other seat, it would only do so again
		if log.worst[position] != brokeLimit {
			mistake, ran, err := s.try(job, i)
			if err != nil {
				return err
			}
			got = log.add(position, mistake, ran)
		}
		if lost := done >= exam.notLost; !lost && got == noMistake {
			grade.Kept++
		} else if lost && got > badMove {
			grade.LostForfeits++
		}
	}
	circling, err := s.circlingMoves(job)
	for _, i := range slices.Sorted(maps.Keys(circling)) {
		log.add(exam.List[i].Number, circling[i], true)
		grade.Kept--
	}
	log.sumUp(grade)
	return err
}

// A severity says what went wrong in a position. Of the two seats', the higher counts.
type severity uint8

const (
	noMistake severity = iota
	badMove
	untried
	forfeited
	brokeLimit
)

// A mistakeLog collects an entrant's mistakes in one exam, by position.
type mistakeLog struct {
	worst    []severity
	smallest map[int]*Mistake
}

// add notes a mistake, which may be nil, and returns its severity. ran says that the script was run in that position.
func (m *mistakeLog) add(position int, mistake *Mistake, ran bool) severity {
	got := forfeited
	switch {
	case mistake == nil:
		return noMistake
	case !ran:
		got = untried
	case mistake.Forfeit == nil:
		got = badMove
	case mistake.Forfeit.BrokeLimit():
		got = brokeLimit
	}
	m.worst[position] = max(m.worst[position], got)
	if !ran || m.smallest[position] != nil {
		return got
	}
	m.smallest[position] = mistake
	if len(m.smallest) > keptMistakes {
		delete(m.smallest, slices.Max(slices.Collect(maps.Keys(m.smallest))))
	}
	return got
}

func (m *mistakeLog) sumUp(grade *Grade) {
	var counts [brokeLimit + 1]int
	for _, worst := range m.worst {
		counts[worst]++
	}
	grade.Untried = counts[untried]
	grade.Forfeits = counts[untried] + counts[forfeited] + counts[brokeLimit]
	grade.Wrong = grade.Forfeits + counts[badMove]
	for _, position := range slices.Sorted(maps.Keys(m.smallest)) {
		grade.Mistakes = append(grade.Mistakes, *m.smallest[position])
	}
}
