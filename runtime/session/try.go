package session

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/play"
	"nimlab/builtins/present/report"
	"nimlab/runtime/loader"
)

// Try asks the opponent that some words name for one move, and says whether it is a good one. The position is
// the start, with player 2 to move if second is set, and then the moves in after, which are set apart by semicolons.
func (s *Session) Try(job *limits.Job, v Variation, words []string, second bool, after string) error {
	u, err := s.readPlayers(job, v, words, 1)
	if err != nil {
		return err
	}
	g, err := u.position(job, second, after)
	if err != nil {
		return err
	}
	if g.Over() {
		return fmt.Errorf("the game is over at %s, so there is no move to ask for", g.Phrase())
	}
	opponent, m := u.Opponents[0], &arena.Match{Analyzer: u.Analyzer, Game: g}
	m.Players[g.Turn-1] = opponent
	if err = m.Start(job); err == nil && m.Forfeit == nil {
		err = m.Step(job)
	}
	if err != nil {
		return err
	}
	mistake := arena.Mistake{Game: g}
	if m.Forfeit != nil {
		mistake.Forfeit = m.Forfeit.Fault
	} else {
		unsolved := job.Timed(5*time.Second, func(job *limits.Job) (err error) {
			mistake.Step, err = arena.Judge(job, u.Analyzer, m.Game)
			return err
		})
		if unsolved != nil || mistake.Step.Better == nil {
			text.Say(s.Console, "%s at %s, as player %d: %s.", opponent.Name(), g.Phrase(), g.Turn, describe.Advice(m.Game.Last(), &g.Position))
			text.Say(s.Console, "%s", judgement(mistake.Step.Had, unsolved))
			return job.Stopped()
		}
	}
	report.Mistake(s.Console, opponent.Name(), mistake, 0)
	s.pointToDoubts(job, u.opponentWords[0])
	return ErrReported
}

func judgement(had game.Outcome, unsolved error) string {
	switch {
	case unsolved != nil:
		return "The solver cannot tell, in a few seconds, whether that is a good move."
	case had == game.Lost:
		return "The position is lost against best play, so any legal move will do."
	}
	return fmt.Sprintf("That keeps the %v.", had)
}

func (u *Setup) position(job *limits.Job, second bool, after string) (*game.Game, error) {
	rules, seat := u.Analyzer.Rules, 1
	if second {
		seat = 2
	}
	g, err := rules.Begin(job, rules.Start, seat)
	if err != nil {
		return nil, err
	}
	for typed := range strings.FieldsFuncSeq(after, func(c rune) bool { return c == ';' }) {
		wanted, err := play.ParseMove(typed, g.Heaps)
		if err == nil {
			g, err = g.Take(job, wanted)
		}
		if err != nil {
			return nil, fmt.Errorf("--after: %q: %w", strings.TrimSpace(typed), err)
		}
	}
	return g, nil
}

// Advise follows the report that the opponent which a word names went wrong in g. It points
// to doubtful lines of the script, and gives the command that repeats that one position.
func (s *Session) Advise(job *limits.Job, u *Setup, opponent string, g *game.Game) {
	s.pointToDoubts(job, opponent)
	if words := u.wordsFor(job, g); words != nil && !g.Over() {
		words = append([]string{"try", opponent}, words...)
		for i, word := range words {
			words[i] = QuoteWord(word)
		}
		fmt.Fprintln(s.Console.Stderr(), text.Plain("To repeat just that position: "+s.AsTyped(strings.Join(words, " "))))
	}
}

func (s *Session) pointToDoubts(job *limits.Job, opponent string) {
	const most = 5
	files, err := loader.FindAll(opponent)
	if err != nil || len(files) != 1 {
		return
	}
	doubts := files[0].Doubts(job)
	for _, doubt := range doubts[:min(len(doubts), most)] {
		s.Note("hint: %s", doubt)
	}
}

// wordsFor spells a game of the setup's rules for the command try: by its heaps if those say all that
// the rules can read, and else by the moves that led to it. It returns nil if those are too many to type.
func (u *Setup) wordsFor(job *limits.Job, g *game.Game) (words []string) {
	const mostMoves = 200
	line := g.Line(0)
	if len(u.parts) == 1 && g.Rules.Sum == nil && g.Points == [2]int{} && !g.Rules.Loopy && (u.last().script != nil || len(g.Heaps) == len(g.Rules.Start)) {
		if fresh, err := g.Rules.Begin(job, g.Heaps, g.Turn); err == nil && fresh.Key() == g.Key() {
			line = []*game.Game{fresh}
		}
	}
	if len(line) > mostMoves {
		return nil
	}
	for i, p := range u.parts {
		heaps := p.heaps
		if len(u.parts) == 1 && g.Rules.Sum == nil {
			heaps = line[0].Heaps
		}
		if i > 0 {
			words = append(words, plus)
		}
		words = append(append(words, p.name), text.Numbers(heaps)...)
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	if u.variation.Misere != nil {
		words = append(words, map[bool]string{true: "--misere", false: "--misere=false"}[*u.variation.Misere])
	}
	if u.variation.Moves != nil {
		words = append(words, "--moves", *u.variation.Moves)
	}
	if line[0].Turn == 2 {
		words = append(words, "--second")
	}
	var moves []string
	for _, next := range line[1:] {
		moves = append(moves, next.Last().Notation(&next.Before.Position))
	}
	if moves != nil {
		words = append(words, "--after", strings.Join(moves, "; "))
	}
	return words
}

// adviseOnForfeit is Advise for the end of a match, if a script has forfeited it on its own move.
func (s *Session) adviseOnForfeit(job *limits.Job, u *Setup, end *game.Game) {
	if end.Forfeited != nil && int(end.Winner) != end.Forfeited.Turn {
		loser := min(end.Forfeited.Turn, len(u.opponentWords))
		s.Advise(job, u, u.opponentWords[loser-1], end.Forfeited)
	}
}
