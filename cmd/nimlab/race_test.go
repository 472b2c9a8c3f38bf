//go:build race

package main

func init() {
	// The race detector's own memory counts against the kernel's cap on a worker, and when it
	// is refused the detector ends the process. So scripts that fill a worker cannot be tested with it.
	for _, name := range []string{"doubles", "grows", "fills"} {
		delete(broken, name)
	}
	// It also slows printing so much that a megabyte can use up a move's time. This is still far more than a game keeps.
	harmless["loud"] = opponent(`print(("\27[2J"):rep(2e4)) return 1`)
}
