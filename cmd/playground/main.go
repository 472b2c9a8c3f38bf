// Command playground builds nimlab's page for browsers, and serves it on this machine or writes it as static files.
//
//	go run ./cmd/playground
//	go run ./cmd/playground -o FOLDER
//
// The page's source is in web, and the program that it runs is in engine. docs/playground.md describes them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing/fstest"
	"time"
)

func main() {
	folder := flag.String("o", "", "write the static files to this `folder`, and do not serve them")
	port := flag.Int("port", 8080, "serve on this `port` of the loopback address; 0 takes any free one")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*folder, *port); err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
}

func run(folder string, port int) error {
	fmt.Fprintln(os.Stderr, "Building the playground. The first time, this takes a minute or two.")
	files, err := build()
	if err != nil {
		return err
	}
	if folder != "" {
		return files.write(folder)
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with -port", err)
	}
	fmt.Printf("Open http://%s/ in a browser. Ctrl-C ends this.\n", listener.Addr())
	return (&http.Server{Handler: files.handler(), ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// A site is the static files, by name.
type site map[string][]byte

// hashedName matches the names that change from build to build.
var hashedName = regexp.MustCompile(`^(engine|page|style|worker)-[0-9a-f]{8}\.(bin|css|js)$`)

// write replaces an earlier build, and leaves the folder's other files as they are.
func (s site) write(folder string) error {
	err := os.MkdirAll(folder, 0o777)
	earlier, _ := os.ReadDir(folder) // if it cannot be read, writing will say why
	for _, file := range earlier {
		if hashedName.MatchString(file.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, file.Name())))
		}
	}
	for name, contents := range s {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), contents, 0o666))
	}
	return err
}

func (s site) handler() http.Handler {
	files := fstest.MapFS{}
	for name, contents := range s {
		files[name] = &fstest.MapFile{Data: contents}
	}
	return http.FileServerFS(files)
}
