package arena

import (
	"maps"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// In a loopy game it is not enough that each move leaves a win: a player can keep a
// win for ever and never collect it. Nor must it take the shortest way. It wins just
// if the other player cannot lead it back to a position where it has been.

// circlingMoves returns, by trial, the moves that keep a win but let play go round for ever.
//
// Of the positions from which that can happen, it blames those where the move was not
// a quickest one. Every circle has such a move, as quickest moves lower the remoteness.
func (s *examinee) circlingMoves(job *limits.Job) (map[int]*Mistake, error) {
	endless, err := s.endlessTrials(job)
	if err != nil {
		return nil, err
	}
	mistakes := map[int]*Mistake{}
	for _, i := range endless {
		g, win := s.List[i].Game, s.keptWins[i]
		before, err := s.Analyzer.Answer(job, g, solve.AskRemoteness)
		if err != nil {
			return nil, err
		}
		after, err := s.Analyzer.Answer(job, win.after, solve.AskRemoteness)
		if err != nil {
			return nil, err
		}
		if after.Value < before.Value {
			continue
		}
		better, _, err := s.Analyzer.Best(job, g)
		if err != nil {
			return nil, err
		}
		mistakes[i] = win.mistake(Step{From: g.Position, Move: win.after.Last(), Had: game.Won, Kept: game.Won, Better: &better})
		mistakes[i].Circles = true
	}
	return mistakes, nil
}

// endlessTrials lists the kept wins from which some replies lead to a circle of kept
// wins. It strikes off a trial once all replies lead to trials that are struck off, or
// to no kept win at all. What is left then has a reply that stays in what is left.
func (s *examinee) endlessTrials(job *limits.Job) ([]int, error) {
	fields := s.Read | game.Turn
	byKey := map[string]int{}
	for i := range s.keptWins {
		byKey[string(positions.AppendKey(nil, &s.List[i].Position, fields))] = i
	}
	replies, reachedFrom := map[int]int{}, map[int][]int{}
	var struck []int
	var key []byte
	for _, i := range slices.Sorted(maps.Keys(s.keptWins)) {
		after := s.keptWins[i].after
		moves, err := after.Moves(job)
		if err != nil {
			return nil, err
		}
		for _, move := range moves {
			key = positions.AppendKey(key[:0], new(after.After(move)), fields)
			if next, kept := byKey[string(key)]; kept {
				replies[i]++
				reachedFrom[next] = append(reachedFrom[next], i)
			}
		}
		if replies[i] == 0 {
			struck = append(struck, i)
		}
		if err := job.Stopped(); err != nil {
			return nil, err
		}
	}
	for done := 0; done < len(struck); done++ {
		for _, i := range reachedFrom[struck[done]] {
			replies[i]--
			if replies[i] == 0 {
				delete(replies, i)
				struck = append(struck, i)
			}
		}
	}
	return slices.Sorted(maps.Keys(replies)), nil
}
