// Command nimlab is a Lua playground for Nim-like games.
package main

import (
	"context"
	"os"

	"nimlab/cmd/nimlab/cli"
	"nimlab/runtime/system"
)

func main() {
	os.Exit(system.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr, cli.Run))
}
