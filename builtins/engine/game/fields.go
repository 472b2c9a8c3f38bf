package game

import "slices"

// Fields is a set of the parts of a position that only hooks can see. A key
// leaves out those that make no difference, so that more positions share it.
type Fields uint8

// The members of Fields.
const (
	Turn Fields = 1 << iota
	Last
	Taken

	AllFields = Turn | Last | Taken
)

// Field is a number that a hook can read, besides the heaps and the state.
type Field struct {
	// Name is its name in a hook's g or g.last.
	Name string
	// Needs is what a key must have to include it. To read the field is to read all of that.
	Needs Fields
	// Optional says that a hook sees nil in the place of 0.
	Optional bool

	of func(past) int
}

// The fields. A hook's view reads them through View.Read, and keys are made of hookFields,
// so nothing that a hook can see is missing from a key.
var (
	TurnField = Field{Name: "turn", Needs: Turn, of: func(p past) int { return p.turn }}
	// TakenFields need the turn, which says whose count grows next.
	TakenFields = [2]Field{
		{Name: "taken", Needs: Taken | Turn, of: func(p past) int { return p.takenByFirst }},
		{Name: "taken", Needs: Taken | Turn, of: func(p past) int { return p.takenBySecond }},
	}
	// MovedField is 1 if there is a last move, and else 0.
	MovedField = Field{Name: "last", Needs: Last, of: func(p past) int { return min(1, p.lastPlayer) }}
	// LastFields are those of the last move. Its to and its state follow from the position and its part.
	LastFields = []Field{
		{Name: "count", Needs: Last, of: func(p past) int { return p.lastCount }},
		{Name: "heap", Needs: Last, Optional: true, of: func(p past) int { return p.lastHeap }},
		{Name: "part", Needs: Last, Optional: true, of: func(p past) int { return p.lastPart }},
		{Name: "player", Needs: Last | Turn, of: func(p past) int { return p.lastPlayer }},
	}

	hookFields = slices.Concat([]Field{TurnField, MovedField}, TakenFields[:], LastFields)
)

// A past is what a position keeps of the way there. It is passed by value, which allocates nothing.
type past struct {
	turn, takenByFirst, takenBySecond         int
	lastCount, lastHeap, lastPart, lastPlayer int // all 0 before the first move
}

func (p *Position) past() past {
	return past{p.Turn, p.Taken[0], p.Taken[1], p.LastCount, p.LastHeap, p.LastPart, p.LastPlayer}
}

// past is that of the part, apart from the turn, which it shares with the whole.
func (part *Part) past() past {
	return past{0, part.Taken[0], part.Taken[1], part.LastCount, part.LastHeap, 0, part.LastPlayer}
}

// Read returns a field of the position, and notes that the hook has read it.
func (v *View) Read(field *Field) int {
	v.Note(field.Needs)
	return field.of(v.Position.past())
}

// appendTo appends the values of the fields that a key with some set of them includes.
func (p past) appendTo(values []int, fields Fields) []int {
	if fields&Taken != 0 {
		fields |= Turn
	}
	for i := range hookFields {
		if field := &hookFields[i]; field.Needs&^fields == 0 {
			values = append(values, field.of(p))
		}
	}
	return values
}
