package arena

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// notReviewed stands for the outcomes of a move that the solver did not see.
const notReviewed game.Outcome = -1

// outcomeNamed returns notReviewed for any text but the name of an outcome.
func outcomeNamed(name string) game.Outcome {
	return game.Outcome(slices.Index(game.OutcomeNames, name))
}

// Steps rebuilds a stored game's moves, and fails if they do not fit together.
// reviewed says that the steps hold the solver's view of each move.
func (rec *Record) Steps() (steps []Step, reviewed bool, err error) {
	err = rec.checkStart()
	if err != nil {
		return nil, false, err
	}
	p := rec.StartPosition()
	steps, reviewed = make([]Step, len(rec.Moves)), true
	for i := range rec.Moves {
		steps[i], err = rec.Moves[i].step(p)
		// A repetition draws whatever the position is worth. So the last move can save a game that
		// was lost, and where even the best move repeats, it had only a draw in a won position.
		mayRepeat := i == len(steps)-1 && steps[i].Kept == game.Drawn
		if err == nil && i > 0 && steps[i].Had != leftToOpponent(steps[i-1]) && (!mayRepeat || steps[i].Had != game.Drawn) {
			err = fmt.Errorf(`has a "had" that does not match what move %d kept`, i)
		}
		if err != nil {
			return nil, false, fmt.Errorf("move %d %w", i+1, err)
		}
		reviewed = reviewed && steps[i].Had != notReviewed && (mayRepeat && steps[i].Had == game.Lost || !contradictsItself(steps[i]))
		p = p.After(steps[i].Move)
	}
	if p.Points != cmp.Or(rec.Points, new(PointsRecord)).End {
		return nil, false, errors.New("its moves do not add up to its points")
	}
	return steps, reviewed, nil
}

// StartPhrase describes the tournament's start. Only a game from there shows how a sum shares out the heaps.
func (r *Report) StartPhrase() string {
	for i := range r.Games {
		if rec := &r.Games[i]; rec.Parts != nil && slices.Equal(rec.Start, r.Rules.Heaps) {
			return new(rec.StartPosition()).Phrase()
		}
	}
	return r.Rules.Heaps.Phrase()
}

// StartPosition is the position before the game's first move.
func (rec *Record) StartPosition() game.Position {
	p := game.Position{Heaps: rec.Start, Turn: 1, State: rec.State}
	for _, part := range rec.Parts {
		p.Parts = append(p.Parts, game.Part{Size: part.Size, State: part.State})
	}
	if rec.Points != nil {
		p.Points = rec.Points.Start
	}
	return p
}

func (rec *Record) checkStart() error {
	if rec.ID < 1 || rec.First == "" || rec.Second == "" || rec.First == rec.Second || rec.Winner == 0 || rec.Moves == nil || !isState(rec.State) {
		return errors.New("its id, players, state, moves or winner is missing or malformed")
	}
	if len(rec.Opening) > 0 && !slices.Equal(rec.Opening[len(rec.Opening)-1].To, rec.Start) {
		return errors.New("its opening does not lead to its start")
	}
	heapsLeft := len(rec.Start)
	for _, part := range rec.Parts {
		if part.Size < 1 || part.Size > heapsLeft || !isState(part.State) {
			return errors.New("one of its parts is malformed")
		}
		heapsLeft -= part.Size
	}
	if len(rec.Parts) > 0 && heapsLeft > 0 {
		return errors.New("its parts do not hold all its heaps")
	}
	return rec.Start.Check()
}

// contradictsItself reports whether a move is said to improve on best play, or on
// itself. Rules with a wrong formula can cause that in a game that was really
// played, so the game opens, but without its review.
func contradictsItself(s Step) bool {
	return s.Kept > s.Had || s.Better != nil && s.Better.Equals(s.Move)
}

func leftToOpponent(s Step) game.Outcome {
	if s.Kept == notReviewed {
		return notReviewed
	}
	return s.Kept.Opposite()
}

// step rebuilds one move from p. Its error continues a sentence that begins "move 3".
func (m *MoveRecord) step(p game.Position) (Step, error) {
	move, follows := m.from(&p)
	s := Step{From: p, Move: move, Had: outcomeNamed(m.Had), Kept: outcomeNamed(m.Kept)}
	switch {
	case !follows:
		return s, fmt.Errorf("does not follow from %s", p.Phrase())
	case m.Had+m.Kept != "" && (s.Had == notReviewed || s.Kept == notReviewed):
		return s, fmt.Errorf(`has "had" %q and "kept" %q, and each should be win, draw or loss`, text.Clip(m.Had, 20), text.Clip(m.Kept, 20))
	case s.Kept < s.Had && m.Better == nil:
		return s, fmt.Errorf(`throws away a %v, and has no "better"`, s.Had)
	case s.Kept >= s.Had && m.Better != nil:
		return s, errors.New(`has a "better", but is no mistake`)
	case m.Better == nil:
		return s, nil
	}
	better, follows := m.Better.from(&p)
	if !follows {
		return s, fmt.Errorf(`has a "better" that does not follow from %s`, p.Phrase())
	}
	s.Better = &better
	return s, nil
}

// from returns the move, and whether it is one that the player to move could make from p.
func (m *MoveRecord) from(p *game.Position) (move game.Move, follows bool) {
	if m.To == nil || m.Player != p.Turn || !isState(m.State) || m.Part < min(1, len(p.Parts)) || m.Part > len(p.Parts) {
		return game.Move{}, false
	}
	request := game.MoveRequest{Count: m.Count, HasCount: true, Heap: m.Heap, To: m.To, State: m.State}
	if m.Part == 0 {
		move, err := request.Spell(p)
		move.Earned = m.Earned
		return move, err == nil
	}
	// In a sum the move is spelt within its part. Put back among the other parts, it must give the stored heaps.
	own, heapsBefore := p.PartAt(m.Part - 1)
	end := heapsBefore + len(own.Heaps) + len(m.To) - len(p.Heaps)
	if end <= heapsBefore {
		return game.Move{}, false
	}
	request.To, request.Heap = m.To[heapsBefore:end], 0
	move, err := request.Spell(&own)
	move = p.Lift(m.Part-1, move, nil)
	move.Earned = m.Earned
	return move, err == nil && slices.Equal(move.To, m.To) && (m.Heap == 0 || m.Heap == move.Heap)
}

func isState(value any) bool {
	switch value.(type) {
	case nil, float64, string:
		return true
	}
	return false
}

// checkEnding checks that the winner and the reason fit the last move.
func (rec *Record) checkEnding(rules RulesRecord) error {
	switch {
	case rec.Forfeit && game.Winner(rec.Winner) == game.Draw:
		return errors.New("it is both forfeited and drawn")
	case rec.Forfeit: // which can come at any moment, even after the last move
		return nil
	case len(rec.Moves) == 0:
		return errors.New("it has no moves, and no forfeit")
	}
	last := rec.Moves[len(rec.Moves)-1]
	result := rec.OutcomeFor(last.Player)
	if last.Kept != "" && outcomeNamed(last.Kept) != result {
		return errors.New("its winner does not match its last move")
	}
	// A judge may name any winner for any reason, and a file that does not say may have had one.
	if rules.Judge == nil || *rules.Judge || rec.Points != nil || result == game.Drawn {
		return nil
	}
	if result != game.WonIf(!rules.Misere) || strings.HasSuffix(rec.Reason, "the last token") && last.To.Tokens() > 0 {
		return errors.New("its moves do not end as its winner and reason say")
	}
	return nil
}
