package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"nimlab/builtins/base/testkit"

	"github.com/creack/pty"
)

func TestLostOutputFailsTheCommand(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	stored := filepath.Join("testdata", "stored", "format1.json")
	for _, args := range [][]string{
		{"solve"}, {"verify", "four"}, {"replay", stored, "1"}, {"watch", "four", "four"}, {"list"}, {"values", "kayles", "5"},
		{"--help"}, {"--version"}, {"-e", "pcall(print, 1) os.exit(0)"}, {},
	} {
		var complaints strings.Builder
		command := exec.CommandContext(t.Context(), "nimlab", args...)
		command.Stdin, command.Stdout, command.Stderr = strings.NewReader("6 * 7\n"), full, &complaints
		_ = command.Run()
		if command.ProcessState.ExitCode() != 1 || strings.Count(complaints.String(), "no space left") != 1 {
			t.Errorf("%q: %v, and it said %q", args, command.ProcessState, &complaints)
		}
	}
}

// A conversation is a program that has been started on two pipes.
type conversation struct {
	*testing.T
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Scanner
}

func converse(t *testing.T, program string, args ...string) *conversation {
	c := &conversation{T: t, command: exec.CommandContext(t.Context(), program, args...)}
	c.command.Dir = t.TempDir()
	c.input, _ = c.command.StdinPipe()
	output, _ := c.command.StdoutPipe()
	c.output = bufio.NewScanner(output)
	testkit.Check(t, c.command.Start())
	hang := time.AfterFunc(patience, func() { _ = c.command.Process.Kill() })
	t.Cleanup(func() { hang.Stop() })
	return c
}

func (c *conversation) ask(line, want string) {
	c.Helper()
	fmt.Fprintln(c.input, line)
	if !c.output.Scan() || c.output.Text() != want {
		c.Fatalf("%.40q: got %q, want %q", line, c.output.Text(), want)
	}
}

func (c *conversation) exits(status int) {
	c.Helper()
	_ = c.command.Wait()
	if c.command.ProcessState.ExitCode() != status {
		c.Errorf("%v, want status %d", c.command.ProcessState, status)
	}
}

func TestPipeIsAnsweredLineByLine(t *testing.T) {
	t.Parallel()
	c := converse(t, "nimlab")
	c.ask("7", "7") // shorter than a byte order mark
	c.ask("#{\n"+strings.Repeat("'item',\n", 1000)+"}", "1000")
	c.input.Close()
	c.exits(0)
}

func TestInputIsDecodedForThePromptButNotForAScript(t *testing.T) {
	t.Parallel()
	const mark = "\xef\xbb\xbf"
	for _, c := range []struct {
		input string
		args  []string
	}{
		{mark + "2 + 3\r\n", nil},
		{"\xff\xfe5\x00\r\x00\n\x00", nil},
		{mark + "print(5)", []string{"-"}},
		{mark + "ab", []string{"-e", "print(#io.read())"}},
	} {
		if r := nimlab(t, t.TempDir(), c.input, c.args...); r.out != "5\n" {
			t.Errorf("%q: %+v", c, r)
		}
	}
}

func TestNohupIsRespected(t *testing.T) {
	c := converse(t, "sh", "-c", "trap '' HUP; exec nimlab")
	c.ask("1 + 1", "2")
	_ = c.command.Process.Signal(syscall.SIGHUP)
	c.ask("2 + 2", "4")
	c.input.Close()
	c.exits(0)
}

func TestSignalLeavesNoTemporaryFile(t *testing.T) {
	c := converse(t, "nimlab", "values", "subtraction", "5e7", "-o", "values.csv")
	for writing, start := false, time.Now(); !writing; time.Sleep(time.Millisecond) {
		files, _ := os.ReadDir(c.command.Dir)
		for _, file := range files {
			info, err := file.Info()
			writing = writing || err == nil && info.Size() > 0
		}
		if time.Since(start) > patience {
			t.Fatal("nothing is written")
		}
	}
	_ = c.command.Process.Signal(syscall.SIGTERM)
	c.exits(128 + int(syscall.SIGTERM))
	if files, _ := os.ReadDir(c.command.Dir); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestEditingKeys(t *testing.T) {
	const home, end, del, left, wordLeft, wordRight = "\x1b[1~", "\x1b[4~", "\x1b[3~", "\x1b[D", "\x1b[1;5D", "\x1b[1;5C"
	term := openTerminal(t, t.TempDir(), nil)
	term.answer(del+del+"6 * 7\r", "42\r\n")
	term.answer("2 * 3"+home+"1"+end+"0\r", "360\r\n")
	term.answer("9111 * 39"+left+del+del+home+del+"\r", "333\r\n")
	term.answer("100 + 200"+wordLeft+"1"+home+wordRight+"2\r", "21300\r\n")
	term.answer("\x04", "\n")
	term.exits(0)
}

func TestStatementIsRecalledWhole(t *testing.T) {
	const up = "\x1b[A"
	home := t.TempDir()
	term := openTerminal(t, home, nil)
	term.answer("do -- a comment\r", "...> ")
	term.answer("n = (n or 0) + 111\r", "...> ")
	term.answer("print(n * 2) end\r", "222\r\n")
	term.answer(up+"\r", "444\r\n")
	term.answer("\x04", "\n")
	term.exits(0)
	term = reopenTerminal(t, home, nil)
	term.answer(up+"\r", "222\r\n")
	term.answer("\x04", "\n")
	term.exits(0)
}

func TestProseWrapsBetweenWords(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil)
	term.expect("nimlab> ")
	testkit.Check(t, pty.Setsize(term.master, &pty.Winsize{Rows: 24, Cols: 40}))
	term.answer("solve 5\r", "Take 1, 2 or 3 tokens. Whoever takes the\r\nlast token wins.")
	term.answer("\x04", "\n")
	term.exits(0)
}
