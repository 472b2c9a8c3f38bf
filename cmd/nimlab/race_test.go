//go:build race

package main

func init() {
	// The race detector's own memory counts against the kernel's cap on a worker, and when it
	// is refused the detector ends the process. So scripts that fill a worker cannot be tested with it.
	for _, name := range []string{"doubles", "grows", "fills"} {
		delete(broken, name)
	}
}
