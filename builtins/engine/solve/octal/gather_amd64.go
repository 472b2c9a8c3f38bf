//go:build !purego

package octal

import "golang.org/x/sys/cpu"

//go:noescape
func gatherAVX2(hits *[blockWords + 1]uint64, at *byte, offsets []int32)

// gather is gatherPortable, in vector instructions where the processor has them.
func gather(hits *[blockWords + 1]uint64, rows []byte, at int, offsets []int32) {
	if cpu.X86.HasAVX2 {
		gatherAVX2(hits, &rows[at], offsets)
	} else {
		gatherPortable(hits, rows, at, offsets)
	}
}
