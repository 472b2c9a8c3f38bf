//go:build !amd64 || purego

package octal

func gather(hits *[blockWords + 1]uint64, rows []byte, at int, offsets []int32) {
	gatherPortable(hits, rows, at, offsets)
}
