package graph

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"

	"nimlab/builtins/base/limits"
)

// A memo maps the keys of positions to small numbers. It holds no pointers, and
// takes about 25 bytes an entry besides the key.
type memo struct {
	seed maphash.Seed
	// A slot is 0, or the top bits of a key's hash above the offset of its entry.
	slots []uint64
	// An entry is a 4-byte value, the length of its key, and the key.
	entries []byte
	count   int
}

const offsetBits = 40

// Values of an entry that are no result.
const (
	unknown = -1 - iota
	inProgress
)

func newMemo() *memo {
	return &memo{seed: maphash.MakeSeed(), slots: make([]uint64, 64), entries: make([]byte, 1, 256)}
}

func (m *memo) key(entry int) []byte {
	length, size := binary.Uvarint(m.entries[entry+4:])
	return m.entries[entry+4+size:][:length]
}

// find returns the entry of a key or 0, and the slot where it belongs.
func (m *memo) find(key []byte, hash uint64) (entry int, slot *uint64) {
	for i, mask := hash, uint64(len(m.slots)-1); ; i++ {
		slot = &m.slots[i&mask]
		entry = int(*slot & (1<<offsetBits - 1))
		if entry == 0 || *slot>>offsetBits == hash>>offsetBits && bytes.Equal(m.key(entry), key) {
			return entry, slot
		}
	}
}

func (m *memo) get(key []byte) int {
	if entry, _ := m.find(key, maphash.Bytes(m.seed, key)); entry != 0 {
		return int(int32(binary.LittleEndian.Uint32(m.entries[entry:])))
	}
	return unknown
}

func (m *memo) set(entry, value int) { binary.LittleEndian.PutUint32(m.entries[entry:], uint32(value)) }

// entry returns the entry of a key, and makes it if need be.
func (m *memo) entry(job *limits.Job, key []byte) (entry int, err error) {
	if 4*m.count >= 3*len(m.slots) {
		if err := m.rehash(job); err != nil {
			return 0, err
		}
	}
	hash := maphash.Bytes(m.seed, key)
	entry, slot := m.find(key, hash)
	if entry != 0 {
		return entry, nil
	}
	m.entries, err = limits.Grow(job, "this search", m.entries, 4+binary.MaxVarintLen64+len(key), 1)
	if err != nil {
		return 0, err
	}
	entry = len(m.entries)
	m.entries = append(binary.AppendUvarint(append(m.entries, 0, 0, 0, 0), uint64(len(key))), key...)
	*slot = hash>>offsetBits<<offsetBits | uint64(entry)
	m.count++
	return entry, nil
}

func (m *memo) rehash(job *limits.Job) error {
	if err := job.Reserve("this search", 16*limits.Bytes(len(m.slots))); err != nil {
		return err
	}
	m.slots = make([]uint64, 2*len(m.slots))
	for entry := 1; entry < len(m.entries); {
		key := m.key(entry)
		hash := maphash.Bytes(m.seed, key)
		_, slot := m.find(key, hash)
		*slot = hash>>offsetBits<<offsetBits | uint64(entry)
		entry = cap(m.entries) - cap(key) + len(key)
	}
	return nil
}
