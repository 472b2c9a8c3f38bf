//go:build !js

package limits

// giveWay does nothing where Go can interrupt a goroutine by itself.
func giveWay() {}
