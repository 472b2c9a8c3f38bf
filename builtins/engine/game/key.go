package game

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"
)

// AppendKey appends bytes that are equal for two positions just if their heaps,
// their states and the given fields are. The points so far are left out.
func (p *Position) AppendKey(key []byte, fields Fields) []byte {
	key = binary.AppendUvarint(key, uint64(len(p.Heaps)))
	for _, heap := range p.Heaps {
		key = binary.AppendUvarint(key, uint64(heap))
	}
	key = p.appendFields(key, fields)
	for i := range p.Parts {
		key = p.Parts[i].appendKey(key, fields)
	}
	if p.State != nil {
		key = appendState(key, p.State)
	}
	return key
}

func (part *Part) appendKey(key []byte, fields Fields) []byte {
	key = appendState(binary.AppendUvarint(key, uint64(part.Size)), part.State)
	if fields&^Turn == 0 {
		return key
	}
	own := part.position(nil, 0) // the turn is the whole's
	return own.appendFields(key, fields)
}

// appendFields gives each field two bits, for 0, 1, 2 or a number that follows.
// A search is much quicker on keys that fit in a word.
func (p *Position) appendFields(key []byte, fields Fields) []byte {
	const follows = 3
	var header int
	for i, field := range fieldsOfKey[fields] {
		if i%4 == 0 {
			header, key = len(key), append(key, 0)
		}
		value := p.field(field)
		key[header] = key[header]<<2 | byte(min(uint(value), follows))
		if uint(value) >= follows {
			key = binary.AppendVarint(key, int64(value))
		}
	}
	return key
}

func appendState(key []byte, state State) []byte {
	switch state := state.(type) {
	case float64:
		if whole := int64(state); float64(whole) == state { // which also makes -0 plain
			return binary.AppendVarint(append(key, 'i'), whole)
		}
		return binary.BigEndian.AppendUint64(append(key, 'f'), math.Float64bits(state))
	case string:
		return append(binary.AppendUvarint(append(key, 's'), uint64(len(state))), state...)
	}
	return append(key, 0)
}

// Key returns text that is equal for two games only if they are bound to go on
// alike. It holds the seat to move, and no other field that the rules cannot read.
func (g *Game) Key() string { return g.textKey(g.Rules.Reads() | Turn) }

// MoverKey is like Key, but is the same for both seats wherever the rules treat them alike.
func (g *Game) MoverKey() string { return g.textKey(g.Rules.Reads()) }

func (g *Game) textKey(fields Fields) string {
	var room [64]byte
	key := appendNumbers(room[:0], g.Heaps...)
	for _, field := range fieldsOfKey[fields] {
		key = appendNumbers(key, g.field(field))
	}
	if g.Rules.HasPoints() {
		key = appendNumbers(key, g.Lead())
	}
	for i := range g.Parts {
		key = append(hex.AppendEncode(key, g.Parts[i].appendKey(nil, fields)), ';')
	}
	if g.State != nil {
		key = append(append(key, StateText(g.State)...), ';')
	}
	key = append(key, g.Rules.play.label...)
	if fingerprint := g.Rules.Fingerprint(); fingerprint != 0 {
		key = strconv.AppendUint(append(key, ';'), fingerprint, 32)
	}
	return string(key)
}

// appendNumbers appends "1,2,3;".
func appendNumbers(key []byte, numbers ...int) []byte {
	for _, n := range numbers {
		key = append(strconv.AppendInt(key, int64(n), 10), ',')
	}
	key[len(key)-1] = ';'
	return key
}
