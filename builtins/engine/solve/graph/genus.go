package graph

import (
	"errors"
	"math/bits"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/genus"
)

// byGenus finds genera. Those of wild positions do not add, so even independent heaps need this search.
// It gathers the results one move on as byGrundy does, but each is the number of a genus in the catalogue.
type byGenus struct {
	byGrundy
	*genus.Catalogue
}

func (b byGenus) ended(game.Outcome) grundy { return grundy(b.Number(nil)) }

func (b byGenus) result(t *tally[grundy]) grundy {
	var room [32]int
	options := room[:0]
	for i, word := range t.seen {
		for ; word != 0; word &= word - 1 {
			options = append(options, 64*i+bits.TrailingZeros64(word))
		}
	}
	return grundy(b.Number(options))
}

// Genus implements genus.Finder.
func (s *solver) Genus(job *limits.Job, p *game.Position) (*genus.Genus, error) {
	if s.genera == nil {
		s.genera = newSearch[grundy, byGenus](s.rules)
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
