package repl

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// historyEntries is how many of the latest entries are kept.
const historyEntries = 10_000

// A history is the file of what was typed at the prompt, one entry to a line.
// Several prompts may use it at once: each appends an entry as it is typed, and
// the file is shortened only under a lock that appending takes too.
//
// A history that cannot be read or written must not stop the prompt, so all errors are dropped.
type history struct {
	file   string // "" if there can be none
	latest string // the entry added last
}

// openHistory finds the file in the user's state folder.
func openHistory() history {
	folder := StateFolder()
	if folder == "" {
		return history{}
	}
	return history{file: filepath.Join(folder, "history")}
}

// StateFolder returns where nimlab keeps what it remembers of the user, and makes that folder if need be. It returns "" if there can be none.
func StateFolder() string {
	folder := filepath.Join(stateHome(), "nimlab")
	if !filepath.IsAbs(folder) || os.MkdirAll(folder, 0o700) != nil {
		return ""
	}
	return folder
}

// stateHome follows the XDG Base Directory Specification, by which a relative path is ignored.
func stateHome() string {
	if folder := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(folder) {
		return folder
	}
	if runtime.GOOS == "windows" {
		return os.Getenv("LocalAppData")
	}
	home, _ := os.UserHomeDir() // without one, the result is relative and goes unused
	return filepath.Join(home, ".local", "state")
}

// lock waits briefly for other prompts, one of which may have been suspended while it held the lock.
func (h *history) lock() (unlock func(), locked bool) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	lock := flock.New(h.file + ".lock")
	locked, _ = lock.TryLockContext(ctx, time.Millisecond)
	return func() { _ = lock.Close() }, locked
}

// load returns the latest entries, oldest first. It also makes the file private, and drops older entries from it.
func (h *history) load() []string {
	info, err := os.Stat(h.file)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	_ = os.Chmod(h.file, 0o600)
	unlock, locked := h.lock()
	defer unlock()
	saved, err := os.ReadFile(h.file)
	if err != nil {
		return nil
	}
	entries := strings.FieldsFunc(string(saved), func(c rune) bool { return c == '\n' || c == '\r' })
	entries = entries[max(0, len(entries)-historyEntries):]
	if kept := strings.Join(entries, "\n") + "\n"; locked && len(entries) > 0 && kept != string(saved) {
		h.overwrite(kept)
	}
	return entries
}

// overwrite writes in place and then cuts off the rest, so that the file keeps
// its permissions and its links, and is at no moment empty.
func (h *history) overwrite(entries string) {
	file, err := os.OpenFile(h.file, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	if _, err := file.WriteString(entries); err == nil {
		_ = file.Truncate(int64(len(entries)))
	}
}

// add appends an entry, unless it repeats the one before.
func (h *history) add(entry string) {
	if h.file == "" || entry == h.latest {
		return
	}
	h.latest = entry
	unlock, _ := h.lock() // appending without the lock is better than losing the entry
	defer unlock()
	file, err := os.OpenFile(h.file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	_, _ = file.WriteString(entry + "\n")
}
