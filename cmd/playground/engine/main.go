//go:build js

// Command engine is nimlab built as WebAssembly. In the playground's worker it runs the
// prompt, with the page as its console. Under Node it is the ordinary command line, so
// that the tests can compare the two builds.
package main

import (
	"context"
	"os"
	"syscall/js"

	"nimlab/builtins/base/limits"
	"nimlab/cmd/nimlab/cli"
	"nimlab/runtime/system"
)

// page is what web/worker/main.ts offers.
var page = js.Global().Get("nimlabPage")

// memory is the limit until --memory says otherwise. A school's laptop has little, and a tab gives none back.
const memory = "--memory=512MiB"

func main() {
	if page.IsUndefined() {
		os.Exit(system.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr, cli.Run))
	}
	h := newHost()
	listen(h.console.receive)
	send(message{Type: "ready"})
	h.console.Complain(cli.Run(limits.NewJob(context.Background()), h, []string{memory}))
}
