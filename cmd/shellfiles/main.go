// Command shellfiles writes the man pages and the completion scripts that go into a
// release, as FOLDER/man and FOLDER/completions. It stands apart from nimlab so
// that nimlab need not carry a Markdown converter.
//
//	go run ./cmd/shellfiles FOLDER
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"nimlab/cmd/nimlab/cli"
	"nimlab/runtime/system"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: shellfiles FOLDER")
	}
	folder := os.Args[1]
	if err := errors.Join(writeManPages(filepath.Join(folder, "man")), writeCompletions(filepath.Join(folder, "completions"))); err != nil {
		log.Fatal(err)
	}
}

// writeManPages writes nimlab.1.gz, and a page such as nimlab-play.1.gz for each command.
func writeManPages(folder string) error {
	root := cli.Tree(system.NewHost(strings.NewReader(""), io.Discard, io.Discard))
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		command.DisableAutoGenTag = true
		var page bytes.Buffer
		zipped := gzip.NewWriter(&page)
		err := doc.GenMan(command, &doc.GenManHeader{Section: "1", Source: "nimlab", Manual: "nimlab manual"}, zipped)
		if err := errors.Join(err, zipped.Close()); err != nil {
			return err
		}
		name := strings.ReplaceAll(command.CommandPath(), " ", "-") + ".1.gz"
		if err := save(folder, name, page.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func writeCompletions(folder string) error {
	for _, shell := range []string{"bash", "zsh", "fish"} {
		var script bytes.Buffer
		if system.Main(context.Background(), []string{"completion", shell}, strings.NewReader(""), &script, os.Stderr, cli.Run) != 0 {
			return fmt.Errorf("nimlab completion %s failed", shell)
		}
		if err := save(folder, "nimlab."+shell, script.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func save(folder, name string, contents []byte) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name), contents, 0o644)
}
