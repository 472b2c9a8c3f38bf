package game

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

// Field is a number that a hook can read, besides the heaps and the state. A hook's view gets each
// through View.Read, and keys are made of them all, so nothing that a hook sees is missing from a key.
type Field uint8

// The fields.
const (
	TurnField Field = iota
	TakenByFirst
	TakenBySecond
	MovedField // 1 if there is a last move, and else 0
	lastCount
	lastHeap
	lastPart
	lastPlayer
)

// LastFields are those of the last move. Its to and its state follow from the position and its part.
var LastFields = []Field{lastCount, lastHeap, lastPart, lastPlayer}

var hookFields = [...]struct {
	name     string
	needs    Fields
	optional bool
}{
	TurnField:     {name: "turn", needs: Turn},
	TakenByFirst:  {name: "taken", needs: Taken | Turn}, // the turn says whose count grows next
	TakenBySecond: {name: "taken", needs: Taken | Turn},
	MovedField:    {name: "last", needs: Last},
	lastCount:     {name: "count", needs: Last},
	lastHeap:      {name: "heap", needs: Last, optional: true},
	lastPart:      {name: "part", needs: Last, optional: true},
	lastPlayer:    {name: "player", needs: Last | Turn},
}

func (p *Position) field(f Field) int {
	switch f {
	case TurnField:
		return p.Turn
	case TakenByFirst, TakenBySecond:
		return p.Taken[f-TakenByFirst]
	case MovedField:
		return min(1, p.LastPlayer)
	case lastCount:
		return p.LastCount
	case lastHeap:
		return p.LastHeap
	case lastPart:
		return p.LastPart
	}
	return p.LastPlayer
}

// Name is the field's name in a hook's g or g.last.
func (f Field) Name() string { return hookFields[f].name }

// Needs is what a key must have to include the field. To read the field is to read all of that.
func (f Field) Needs() Fields { return hookFields[f].needs }

// IsOptional reports whether a hook sees nil in the place of 0.
func (f Field) IsOptional() bool { return hookFields[f].optional }

// Read returns a field of the position, and notes that the hook has read it.
func (v *View) Read(f Field) int {
	v.Note(f.Needs())
	return v.Position.field(f)
}

// fieldsOfKey lists, for each set, the fields that a key with that set includes.
var fieldsOfKey = func() (lists [AllFields + 1][]Field) {
	for set := range AllFields + 1 {
		for f := range Field(len(hookFields)) {
			if f.Needs()&^set.withTurnIfTaken() == 0 {
				lists[set] = append(lists[set], f)
			}
		}
	}
	return lists
}()

func (set Fields) withTurnIfTaken() Fields {
	if set&Taken != 0 {
		return set | Turn
	}
	return set
}
