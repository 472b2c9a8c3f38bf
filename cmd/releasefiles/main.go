// Command releasefiles writes what goes into a release beside the program: the man pages,
// the completion scripts, the licences of what is inside, and Debian's changelog. It stands
// apart from nimlab so that nimlab need not carry a Markdown converter.
//
//	go run ./cmd/releasefiles FOLDER VERSION MAINTAINER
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
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"nimlab/cmd/internal/licences"
	"nimlab/cmd/nimlab/cli"
	"nimlab/runtime/system"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: releasefiles FOLDER VERSION MAINTAINER")
	}
	folder := os.Args[1]
	err := errors.Join(writeManPages(filepath.Join(folder, "man")), writeCompletions(filepath.Join(folder, "completions")),
		writeLicences(folder), writeDebianChangelog(folder, os.Args[2], os.Args[3]))
	if err != nil {
		log.Fatal(err)
	}
}

func writeLicences(folder string) error {
	libraries, err := licences.OfProgram("nimlab/cmd/nimlab", "linux/amd64", "darwin/arm64", "windows/amd64")
	if err != nil {
		return err
	}
	notices, err := licences.Notices(libraries)
	if err != nil {
		return err
	}
	const copyright = "No licence has been stated for nimlab itself.\n\n" +
		"The program contains libraries and fonts by others. Their copyright notices\nand licences are in LICENCES.txt, beside this file.\n"
	return errors.Join(save(folder, "LICENCES.txt", notices), save(folder, "copyright", []byte(copyright)))
}

// writeDebianChangelog writes one entry, which points to the real changelog. Debian puts a ~ before the name of a pre-release.
func writeDebianChangelog(folder, version, maintainer string) error {
	entry := fmt.Sprintf("nimlab (%s) unstable; urgency=medium\n\n  * The changes are listed in docs/changelog.md, beside this file.\n\n -- %s  %s\n",
		strings.Replace(version, "-", "~", 1), maintainer, time.Now().Format(time.RFC1123Z))
	return saveCompressed(folder, "changelog.gz", []byte(entry))
}

// writeManPages writes nimlab.1.gz, and a page such as nimlab-play.1.gz for each command.
func writeManPages(folder string) error {
	root := cli.Tree(system.NewHost(strings.NewReader(""), io.Discard, io.Discard))
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		command.DisableAutoGenTag = true
		var page bytes.Buffer
		if err := doc.GenMan(command, &doc.GenManHeader{Section: "1", Source: "nimlab", Manual: "nimlab manual"}, &page); err != nil {
			return err
		}
		name := strings.ReplaceAll(command.CommandPath(), " ", "-") + ".1.gz"
		if err := saveCompressed(folder, name, page.Bytes()); err != nil {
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

// saveCompressed compresses as far as gzip can, as Debian asks.
func saveCompressed(folder, name string, contents []byte) error {
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression) // which is a level that exists
	_, err := writer.Write(contents)
	return errors.Join(err, writer.Close(), save(folder, name, compressed.Bytes()))
}

func save(folder, name string, contents []byte) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name), contents, 0o644)
}
