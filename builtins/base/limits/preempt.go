//go:build !js

package limits

// giveWay does nothing where Go can interrupt a goroutine by itself.
func giveWay() {}

// Descend must be called at each level of a recursion whose depth a script decides. Only a browser needs it.
func Descend(int) {}
