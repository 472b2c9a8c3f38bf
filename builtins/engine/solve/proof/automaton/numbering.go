package automaton

import "slices"

// A numbering gives lists of numbers the numbers 0, 1, 2, ..., in the order in which it
// first sees them. It is a hash table that keeps all its keys in one slice, because
// the constructions spend most of their time here.
type numbering struct {
	items []int32 // the keys, one after another
	ends  []int32 // where each key ends in items
	slots []slot  // a power of two of them, at most half in use
}

type slot struct {
	hash uint32
	next int32 // the key's number plus one, or 0 if the slot is free
}

func (n *numbering) count() int { return len(n.ends) }

// reset forgets the lists, and keeps their room.
func (n *numbering) reset() {
	n.items, n.ends = n.items[:0], n.ends[:0]
	clear(n.slots)
}

// key returns the list with some number. It stays valid.
func (n *numbering) key(number int32) []int32 {
	if number == 0 {
		return n.items[:n.ends[0]]
	}
	return n.items[n.ends[number-1]:n.ends[number]]
}

// number returns the number of a list, which it copies if that is new.
func (n *numbering) number(key []int32) int32 {
	if 2*n.count() >= len(n.slots) {
		n.grow()
	}
	mixed := uint64(len(key))
	for _, item := range key {
		mixed = (mixed ^ uint64(uint32(item))) * 0x9e3779b97f4a7c15
	}
	hash, mask := uint32((mixed^mixed>>32)*0x9e3779b97f4a7c15>>32), uint32(len(n.slots)-1)
	at := hash & mask
	for ; n.slots[at].next != 0; at = (at + 1) & mask {
		if s := n.slots[at]; s.hash == hash && slices.Equal(n.key(s.next-1), key) {
			return s.next - 1
		}
	}
	n.items = append(n.items, key...)
	n.ends = append(n.ends, int32(len(n.items)))
	n.slots[at] = slot{hash, int32(n.count())}
	return int32(n.count() - 1)
}

func (n *numbering) grow() {
	old := n.slots
	n.slots = make([]slot, max(16, 2*len(old)))
	mask := uint32(len(n.slots) - 1)
	for _, s := range old {
		if s.next == 0 {
			continue
		}
		at := s.hash & mask
		for n.slots[at].next != 0 {
			at = (at + 1) & mask
		}
		n.slots[at] = s
	}
}
