package table

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/testkit"
)

func TestLayoutIsGopherLuas(t *testing.T) {
	ours, theirs := reflect.TypeFor[layout](), reflect.TypeFor[lua.LTable]()
	if ours.NumField() != theirs.NumField() {
		t.Fatalf("lua.LTable has %d fields, not %d", theirs.NumField(), ours.NumField())
	}
	for i := range ours.NumField() {
		if a, b := ours.Field(i), theirs.Field(i); a.Name != b.Name || a.Type != b.Type {
			t.Errorf("lua.LTable has %s %v, not %s %v", b.Name, b.Type, a.Name, a.Type)
		}
	}
}

type contents = map[lua.LValue]lua.LValue

// randomKey favours the keys that move between the list and the fields.
func randomKey(r *rand.Rand, t *lua.LTable, span int) lua.LValue {
	switch r.IntN(12) {
	case 0:
		return lua.LString(strconv.Itoa(r.IntN(span)))
	case 1:
		return []lua.LValue{lua.LNumber(0), lua.LNumber(-1), lua.LNumber(2.5), lua.LNumber(6e7), lua.LNumber(1 << 40), lua.LTrue}[r.IntN(6)]
	case 2, 3:
		return lua.LNumber(Len(t) + r.IntN(2))
	}
	return lua.LNumber(1 + r.IntN(span))
}

type writeCounter int

func (c *writeCounter) Written() { *c++ }

// Most of the tables get a mark on the way, which must change nothing.
func TestTablesAgreeWithGoMaps(t *testing.T) {
	for seed := range testkit.Rounds(uint64(150)) {
		r := rand.New(rand.NewPCG(seed, 0))
		table, want := New(r.IntN(6), r.IntN(3)), contents{}
		var heard writeCounter
		set := func(key, value lua.LValue) {
			before := heard
			if Set(table, key, value); MarkOf(table) != nil && heard == before || MarkOf(table) == nil && heard != 0 {
				t.Fatalf("seed %d: the mark missed a write, or was lost", seed)
			}
			want[key] = value
			if value == lua.LNil {
				delete(want, key)
			}
		}
		span := []int{10, 200, 1000, 20000}[seed%4]
		for round := range uint64(8) {
			if round == seed%12 {
				SetMark(table, &Mark{Listener: &heard})
			}
			deleting := r.Float64()
			for step := range r.IntN(400) {
				key, value := randomKey(r, table, span), lua.LValue(lua.LNumber(step))
				if got := Get(table, key); got != orNil(want[key]) {
					t.Fatalf("seed %d: [%v] is %v, want %v", seed, key, got, want[key])
				}
				if r.Float64() < deleting {
					value = lua.LNil
				}
				set(key, value)
			}
			checkReaders(t, table, want)
			checkTraversalThatChanges(t, r, table, maps.Clone(want), set)
		}
	}
}

// checkReaders tries the ways in which Go code reads a table with gopher-lua's own methods.
func checkReaders(t *testing.T, table *lua.LTable, want contents) {
	t.Helper()
	each, stepped := contents{}, contents{}
	table.ForEach(func(key, value lua.LValue) { each[key] = value })
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		if stepped[key] != nil {
			t.Fatalf("Next gives %v twice", key)
		}
		stepped[key] = value
	}
	if !maps.Equal(each, want) || !maps.Equal(stepped, want) {
		t.Fatalf("ForEach finds %d keys and Next %d, want the %d that were set", len(each), len(stepped), len(want))
	}
	length := table.Len()
	if length != Len(table) || want[lua.LNumber(length+1)] != nil || length > 0 && want[lua.LNumber(length)] == nil {
		t.Fatalf("the length %d is no border", length)
	}
	for i := 1; i <= length; i++ {
		if table.RawGetInt(i) != orNil(want[lua.LNumber(i)]) {
			t.Fatalf("RawGetInt(%d) is wrong", i)
		}
	}
}

// checkTraversalThatChanges clears and changes keys on its way, as Lua allows.
func checkTraversalThatChanges(t *testing.T, r *rand.Rand, table *lua.LTable, unseen contents, set func(key, value lua.LValue)) {
	t.Helper()
	clearing, guess := []float64{0, 0.3, 1}[r.IntN(3)], r.IntN(9)
	for key := lua.LNil; ; {
		index, next, value := Next(table, key, &guess)
		if value == lua.LNil {
			break
		}
		key = next
		if index > 0 {
			key = lua.LNumber(index)
		}
		if unseen[key] != value {
			t.Fatalf("the traversal gives [%v] = %v, want %v", key, value, unseen[key])
		}
		delete(unseen, key)
		if r.Float64() < clearing {
			set(key, lua.LNil)
		} else {
			set(key, lua.LTrue)
		}
	}
	if len(unseen) > 0 {
		t.Fatalf("the traversal missed %d keys", len(unseen))
	}
}

func TestAnyOrderOfFillingMakesAList(t *testing.T) {
	const size = 20000
	backwards := make([]int, size)
	for i := range backwards {
		backwards[i] = size - 1 - i
	}
	for _, order := range [][]int{backwards, rand.New(rand.NewPCG(1, 1)).Perm(size)} {
		table := New(0, 0)
		for _, i := range order {
			SetInt(table, i+1, lua.LTrue)
		}
		if l := open(table); len(l.array) != size || len(l.keys) > 2*fewKeys {
			t.Errorf("got %d items and %d other keys, want a list of %d", len(l.array), len(l.keys), size)
		}
	}
}
