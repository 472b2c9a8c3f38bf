// Command bench times nimlab beside the programs that people would write
// without it, checks that both give the same answers, and prints the ratios.
//
// Run it from the top of the repository. It needs gcc and lua5.1, and for the playground Node.js and Chromium.
package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

var (
	quick = flag.Bool("quick", false, "skip the runs at ten times the size")
	full  = flag.Bool("full", false, "also run the slowest baselines at ten times the size, which takes a quarter of an hour")
	each  = flag.Duration("each", time.Second, "how long to repeat each comparison; longer gives steadier figures")
	only  = flag.String("only", "", "run only the part with this name")
)

// A part is one table of the benchmark.
type part struct {
	name string
	run  func(*bench)
}

var parts = []part{
	{"speed", (*bench).speed}, {"memory", (*bench).memory}, {"search", (*bench).search},
	{"ordinary", (*bench).ordinary}, {"lattice", (*bench).lattice}, {"misere", (*bench).misere}, {"large", (*bench).large}, {"proofs", (*bench).proofs},
	{"tournament", (*bench).tournament}, {"class", (*bench).class}, {"lua", (*bench).lua},
	{"playground", (*bench).playground},
}

func main() {
	flag.Parse()
	if baseline, ok := goBaselines[flag.Arg(0)]; ok {
		baseline(flag.Args()[1:])
		return
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// A bench has the programs under test in a folder. After its first error it runs nothing more.
type bench struct {
	folder string
	err    error
}

func run() error {
	folder, err := os.MkdirTemp("", "nimlab-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b := &bench{folder: folder}
	b.output("env", "CGO_ENABLED=0", "go", "build", "-o", b.path("nimlab"), "./cmd/nimlab") // as a release is built
	sources, _ := filepath.Glob(baselinePath("*.c"))                                        // the pattern is sound
	for _, source := range sources {
		b.output("gcc", "-O2", "-o", b.path(strings.TrimSuffix(filepath.Base(source), ".c")), source)
	}
	fmt.Printf("%s on %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, part := range parts {
		if b.err == nil && (*only == "" || *only == part.name) {
			fmt.Println()
			began := time.Now()
			part.run(b)
			fmt.Fprintf(os.Stderr, "(%s took %s)\n", part.name, seconds(time.Since(began)))
		}
	}
	return b.err
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

// save writes a file in the folder, and returns its path.
func (b *bench) save(name, contents string) string {
	b.err = cmp.Or(b.err, os.WriteFile(b.path(name), []byte(contents), 0o600))
	return b.path(name)
}

func baselinePath(name string) string { return filepath.Join("cmd", "bench", "baselines", name) }

func (b *bench) nimlab(code string) []string { return []string{b.path("nimlab"), "-e", code} }

// output runs a command, and returns what it prints.
func (b *bench) output(command ...string) string {
	if b.err != nil {
		return ""
	}
	var out, complaints bytes.Buffer
	process := exec.Command(command[0], command[1:]...)
	process.Stdout, process.Stderr = &out, &complaints
	if err := process.Run(); err != nil {
		b.err = fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, &complaints)
	}
	return strings.TrimSpace(out.String())
}

func (b *bench) agree(what, got, want string) {
	if b.err == nil && got != want {
		b.err = fmt.Errorf("%s: nimlab has %q, and the baseline %q", what, got, want)
	}
}

// race runs commands by turns, once and then for as long as -each says, and returns each one's
// median wall time and its output.
func (b *bench) race(commands ...[]string) (medians []time.Duration, outputs []string) {
	const mostRounds = 301
	times, outputs := make([][]time.Duration, len(commands)), make([]string, len(commands))
	for round, began := 0, time.Now(); round == 0 || round < mostRounds && time.Since(began) < *each; round++ {
		for i, command := range commands {
			start := time.Now()
			outputs[i] = b.output(command...)
			times[i] = append(times[i], time.Since(start))
		}
	}
	for _, runs := range times {
		slices.Sort(runs)
		medians = append(medians, runs[len(runs)/2])
	}
	return medians, outputs
}
