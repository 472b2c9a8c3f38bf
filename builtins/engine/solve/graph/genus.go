package graph

import (
	"errors"
	"math/bits"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/genus"
)

// A genusNumber stands for a genus in a genus.Catalogue.
type genusNumber int32

// byGenus finds genera. Those of wild positions do not add, so even independent heaps need this search.
type byGenus struct{ *genus.Catalogue }

func (b byGenus) ended(game.Outcome) genusNumber { return genusNumber(b.Number(nil)) }

func (byGenus) matters(t *tally[genusNumber], after genusNumber, _ int) bool {
	return !t.seen.Has(int(after))
}

func (byGenus) add(t *tally[genusNumber], after genusNumber, _ int) bool {
	t.moved = true
	t.seen.Add(int(after))
	return false
}

func (b byGenus) result(t *tally[genusNumber]) genusNumber {
	var room [32]int
	options := room[:0]
	for i, word := range t.seen {
		for ; word != 0; word &= word - 1 {
			options = append(options, 64*i+bits.TrailingZeros64(word))
		}
	}
	return genusNumber(b.Number(options))
}

// Genus implements genus.Finder.
func (s *solver) Genus(job *limits.Job, p *game.Position) (*genus.Genus, error) {
	if s.genera == nil {
		s.genera = newSearch[genusNumber, byGenus](s.rules)
		s.genera.eval.Catalogue = new(genus.Catalogue)
		s.genera.forbidden, s.genera.eager = s.values.forbidden, s.values.eager
	}
	number, err := s.genera.answer(job, p)
	if errors.Is(err, errForbiddenField) {
		err = errors.New("there is no genus where hooks read turn or taken: the game must be impartial")
	}
	if err != nil {
		return nil, err
	}
	return s.genera.eval.Genus(int(number)), nil
}
