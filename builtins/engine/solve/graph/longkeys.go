package graph

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"

	"nimlab/builtins/base/limits"
)

// longKeys gives each of many byte strings a number. It holds no pointers, which
// spares the collector, and takes about 15 bytes a key besides the key itself.
type longKeys struct {
	seed maphash.Seed
	// A slot is 0, or the top bits of a key's hash above its offset in text.
	slots []uint64
	// text holds each key after its length. A key's offset is its number, and is never 0.
	text  []byte
	count int
}

const offsetBits = 40

func newLongKeys() *longKeys {
	return &longKeys{seed: maphash.MakeSeed(), slots: make([]uint64, 64), text: make([]byte, 1, 256)}
}

// at returns the key at an offset, and the offset of the next.
func (k *longKeys) at(offset int) (key []byte, next int) {
	length, size := binary.Uvarint(k.text[offset:])
	next = offset + size + int(length)
	return k.text[offset+size : next], next
}

// find returns the number of a key or 0, the slot where it belongs, and the top bits for that slot.
func (k *longKeys) find(key []byte) (number int, slot *uint64, top uint64) {
	hash := maphash.Bytes(k.seed, key)
	top = hash >> offsetBits << offsetBits
	for i, mask := hash, uint64(len(k.slots)-1); ; i++ {
		slot = &k.slots[i&mask]
		if *slot == 0 {
			return 0, slot, top
		}
		number = int(*slot ^ top)
		if number>>offsetBits == 0 {
			if other, _ := k.at(number); bytes.Equal(other, key) {
				return number, slot, top
			}
		}
	}
}

// add returns the number of a key, and gives it one if it has none.
func (k *longKeys) add(job *limits.Job, key []byte) (number int, err error) {
	if 4*k.count >= 3*len(k.slots) {
		if err := k.grow(job); err != nil {
			return 0, err
		}
	}
	number, slot, top := k.find(key)
	if number != 0 {
		return number, nil
	}
	k.text, err = limits.Grow(job, "this search", k.text, binary.MaxVarintLen64+len(key), 1)
	if err != nil {
		return 0, err
	}
	number = len(k.text)
	k.text = append(binary.AppendUvarint(k.text, uint64(len(key))), key...)
	*slot = top | uint64(number)
	k.count++
	return number, nil
}

func (k *longKeys) grow(job *limits.Job) error {
	if err := job.Reserve("this search", 16*limits.Bytes(len(k.slots))); err != nil {
		return err
	}
	k.slots = make([]uint64, 2*len(k.slots))
	for offset := 1; offset < len(k.text); {
		key, next := k.at(offset)
		_, slot, top := k.find(key)
		*slot, offset = top|uint64(offset), next
	}
	return nil
}
