// Command nimlab is a Lua playground for Nim-like games.
package main

import (
	"context"
	"os"

	"nimlab/cmd/nimlab/cli"
)

func main() {
	os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
