package repl

import (
	"os"

	"nimlab/runtime/session"
)

// WebAssembly has no terminal, so there the console is only plain streams.

func obeysEscapeCodes(*os.File) bool { return false }

func (*Console) useEditor(int) {}

// Editor implements session.Console.
func (*Console) Editor() session.Editor { return nil }
