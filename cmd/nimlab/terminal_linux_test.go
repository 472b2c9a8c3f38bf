package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"nimlab/builtins/base/testkit"
)

// patience is how long to wait before calling something a hang. It measures no speed.
const patience = time.Minute

// A terminal runs nimlab on a real pseudo-terminal.
type terminal struct {
	*testing.T
	command *exec.Cmd
	master  *os.File
	ended   chan struct{}

	mu     sync.Mutex
	screen string // what has not been expected yet
}

func openTerminal(t *testing.T, home string, env []string, args ...string) *terminal {
	t.Parallel()
	testkit.Slow(t)
	return reopenTerminal(t, home, env, args...)
}

func reopenTerminal(t *testing.T, home string, env []string, args ...string) *terminal {
	term := &terminal{T: t, command: exec.CommandContext(t.Context(), "nimlab", args...), ended: make(chan struct{})}
	term.command.Dir, term.command.Env = home, append([]string{"TERM=xterm", "XDG_STATE_HOME=" + home, quickExit}, env...)
	var err error
	term.master, err = pty.Start(term.command)
	if err != nil { // with no size, as some terminals have
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = term.master.Close() })
	go func() {
		defer close(term.ended)
		for buffer := make([]byte, 4096); ; {
			n, err := term.master.Read(buffer)
			term.mu.Lock()
			term.screen += string(buffer[:n])
			term.mu.Unlock()
			if err != nil {
				return
			}
		}
	}()
	return term
}

func (t *terminal) until(what string, done func() bool) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(2 * time.Millisecond) {
		t.mu.Lock()
		ok, screen := done(), t.screen
		t.mu.Unlock()
		if ok {
			return
		}
		if time.Since(start) > patience {
			t.Fatalf("waited in vain for %s; the screen has %q", what, screen)
		}
	}
}

// expect waits for some text, and returns what came before it.
func (t *terminal) expect(text string) (before string) {
	t.Helper()
	t.until(fmt.Sprintf("%q", text), func() (found bool) {
		var after string
		before, after, found = strings.Cut(t.screen, text)
		if found {
			t.screen = after
		}
		return found
	})
	return before
}

func (t *terminal) cooked() bool {
	state, err := unix.IoctlGetTermios(int(t.master.Fd()), unix.TCGETS)
	return err == nil && state.Lflag&unix.ICANON != 0 && state.Lflag&unix.ECHO != 0
}

func (t *terminal) press(keys string) {
	if _, err := t.master.WriteString(keys); err != nil {
		t.Fatal(err)
	}
}

// answer waits until a line is being read, types, and waits for some text.
func (t *terminal) answer(keys, want string) string {
	t.Helper()
	t.until("the prompt", func() bool { return !t.cooked() })
	t.press(keys)
	return t.expect(want)
}

func (t *terminal) exits(status int) {
	t.Helper()
	select {
	case <-t.ended:
	case <-time.After(patience):
		t.Fatal("it does not exit")
	}
	_ = t.command.Wait()
	if t.command.ProcessState.ExitCode() != status || !t.cooked() {
		t.Errorf("%v, want status %d; the terminal is restored: %v", t.command.ProcessState, status, t.cooked())
	}
}

func TestTerminalPlaysCompletesAndRemembers(t *testing.T) {
	home := t.TempDir()
	term := openTerminal(t, home, nil)
	term.expect("play scripts/smart_ai.lua")
	term.answer("pla\t scripts/sm\t 5\r", "\x1b[33m● ●")
	term.expect("your move (1, 2, 3)> ")
	term.answer("1\r", "smart_ai takes 1 token.")
	term.answer("3\r", "Well played")
	term.answer("g = nim.ne\t(7) print(g.tokens * 6)\r", "42\r\n")
	term.answer("g:outc\t()\r", "\"win\"\r\n")
	term.answer("function f()\r\n\treturn\t5 * 5\r\nend\r\nf()\r\n", "25\r\n")
	term.answer("io.write('Name', ': ') return io.read():upper()\r", "Name: ")
	term.answer("bob\r", `"BOB"`)
	term.answer("111 * 3\r", "333\r\n")
	term.answer("\x04", "\n")
	term.exits(0)

	history := filepath.Join(home, "nimlab", "history")
	if info, err := os.Stat(history); err != nil || info.Mode().Perm() != 0o600 || strings.Contains(read(t, history), "bob") {
		t.Errorf("the history is not private, or has more than the prompt's lines: %v, %v", info, err)
	}
	term = reopenTerminal(t, home, []string{"NO_COLOR=1"})
	term.answer("\x1b[A\r", "333\r\n")
	if before := term.answer("play\r", "12 tokens"); strings.Contains(before, "\x1b[33m") {
		t.Errorf("NO_COLOR is ignored: %q", before)
	}
	term.answer("\x04", "mid-game")
	term.answer("exit\r", "\n")
	term.exits(0)
}

func TestCtrlCStopsWorkAndKeepsTheGlobals(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil)
	term.answer("kept = 6 print(kept .. 'go') while true do end\r", "6go")
	term.press("\x03")
	term.expect("interrupted")
	term.answer("if true then\r", "...> ")
	term.answer("\x03", "nimlab> ")
	term.answer("values 0.007 1e8\r", "(Ctrl-C stops)")
	term.press("\x03")
	term.expect("values: interrupted")
	term.answer("tournament scripts --games 20000 --fixed\r", "(Ctrl-C stops)")
	term.press("\x03")
	term.expect("stopped early")
	term.expect("tournament: interrupted")
	term.answer("kept * 7\r", "42\r\n")

	// What cannot be stopped takes a second one.
	term.answer("print(kept .. 'go') os.execute('trap \"\" INT; echo sleeping; sleep 3')\r", "sleeping\r\n")
	term.press("\x03")
	term.until("the exit", func() bool {
		_ = term.command.Process.Signal(os.Interrupt)
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", term.command.Process.Pid))
		return strings.Contains(string(stat), ") Z ")
	})
	term.exits(130)
}

func TestCtrlDWhileBusyDoesNotHang(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil)
	term.answer("print(1 .. 'go') while not io.open('flag') do end nim.play()\r", "1go")
	term.press("\x04")
	write(t, filepath.Join(term.command.Dir, "flag"), "")
	term.expect("mid-game")
	term.answer("6 * 7\r", "42\r\n")
	term.answer("os.exit(5)\r", "\n")
	term.exits(5)
}

// The process leads its own session here, as it does under "tmux new nimlab", so no shell could resume it.
func TestCtrlZWithoutAShellAndAPastedTab(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil)
	term.answer("6 *\x1a 7\r", "42\r\n")
	term.answer("\x1b[200~('\t'):byte()\t* 111\x1b[201~\r", "999\r\n")
	term.answer("\x04", "\n")
	term.exits(0)
}

func TestSignalRestoresTheTerminal(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil, "play")
	term.answer("1", "> 1")
	_ = term.command.Process.Signal(syscall.SIGTERM)
	term.exits(128 + int(syscall.SIGTERM))
}

func TestDumbTerminalGetsNoEscapeCodes(t *testing.T) {
	term := openTerminal(t, t.TempDir(), []string{"TERM=dumb"})
	term.press("play 1\n1\nquit\n")
	if all := term.expect("You win"); strings.Contains(all, "\x1b") || !strings.Contains(all, "nimlab> ") {
		t.Errorf("got %q", all)
	}
	term.exits(0)
}

func TestNoWorkerOutlivesItsParent(t *testing.T) {
	home := t.TempDir()
	write(t, filepath.Join(home, "spin.lua"), opponent("while true do end"))
	term := openTerminal(t, home, nil, "tournament", "spin", "naive", "--move-time", "1h")
	var workers []string
	running := func(stat string) bool {
		text, err := os.ReadFile(stat)
		return err == nil && !strings.Contains(string(text), ") Z ")
	}
	term.until("two workers", func() bool {
		all, _ := filepath.Glob("/proc/[0-9]*/stat")
		workers = slices.DeleteFunc(all, func(stat string) bool {
			text, _ := os.ReadFile(stat)
			fields := strings.Fields(string(text))
			return len(fields) < 4 || fields[3] != fmt.Sprint(term.command.Process.Pid)
		})
		return len(workers) == 2
	})
	_ = term.command.Process.Kill()
	term.until("their end", func() bool { return !slices.ContainsFunc(workers, running) })
}
