// Command nimlab is a Lua playground for Nim-like games.
package main

import (
	"context"
	"os"

	"nimlab/runtime"
)

func main() {
	os.Exit(runtime.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
