package main

import (
	"encoding/binary"
	"slices"
)

// joinSegments rewrites a WebAssembly module from Go's linker so that its data is one segment. The
// linker cuts out every run of zeros, and the 100,000 headers that this takes compress far worse.
func joinSegments(module []byte) []byte {
	const headerSize, dataSection = 8, 11
	joined, sections := slices.Clone(module[:headerSize]), moduleReader(module[headerSize:])
	for len(sections) > 0 {
		id := sections.take(1)[0]
		contents := sections.take(sections.number())
		if id == dataSection {
			contents = oneSegment(contents)
		}
		joined = append(binary.AppendUvarint(append(joined, id), uint64(len(contents))), contents...)
	}
	return joined
}

// oneSegment turns the contents of a data section into those of one that fills memory from address 0.
func oneSegment(section moduleReader) []byte {
	const memoryIndex, constant, end = 0, 0x41, 0x0b // the bytes around a segment's address
	var memory []byte
	for range section.number() {
		section.take(2)
		address := section.number() // it is signed, but never negative
		section.take(1)
		data := section.take(section.number())
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return append(binary.AppendUvarint([]byte{1, memoryIndex, constant, 0, end}, uint64(len(memory))), memory...)
}

// A moduleReader is the bytes that have not been read yet.
type moduleReader []byte

func (r *moduleReader) take(count int) (taken []byte) {
	taken, *r = (*r)[:count], (*r)[count:]
	return taken
}

func (r *moduleReader) number() int {
	number, size := binary.Uvarint(*r)
	r.take(size)
	return int(number)
}
