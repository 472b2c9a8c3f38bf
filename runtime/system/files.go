package system

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/session"
)

// WriteFile implements session.Host. It writes beside the file and then
// renames, so that a failure leaves the old one whole.
func (h *Host) WriteFile(name string, write func(io.Writer) error) error {
	target := name
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		target = linked
	}
	file, err := h.temporaries.create(target)
	if err != nil {
		return session.CannotWrite(name, err)
	}
	defer h.temporaries.remove(file)
	err = session.Buffered(file, write)
	err = cmp.Or(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), target)
	}
	return session.CannotWrite(name, err)
}

// CheckWritable implements session.Host.
func (*Host) CheckWritable(name string) error {
	file, err := createBeside(name)
	if err == nil {
		err = errors.Join(file.Close(), os.Remove(file.Name()))
	}
	return session.CannotWrite(name, err)
}

// createBeside makes a temporary file that can take target's place, with its permissions.
func createBeside(target string) (*os.File, error) {
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".nimlab-%x.tmp", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	return file, err
}

// temporaries are the files being written. A signal can end nimlab in the middle
// of a write, so they are listed where Main can remove them.
type temporaries struct {
	mu    sync.Mutex
	files []*os.File
	ended bool // no more may be made
}

func (t *temporaries) create(target string) (*os.File, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ended {
		return nil, limits.ErrInterrupted
	}
	file, err := createBeside(target)
	if err == nil {
		t.files = append(t.files, file)
	}
	return file, err
}

// remove removes a file, unless it has been renamed, and takes it off the list.
func (t *temporaries) remove(file *os.File) {
	t.mu.Lock()
	defer t.mu.Unlock()
	discard(file)
	t.files = slices.DeleteFunc(t.files, func(listed *os.File) bool { return listed == file })
}

func (t *temporaries) removeAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, file := range t.files {
		discard(file)
	}
	t.files, t.ended = nil, true
}

// discard drops its errors, since the file may be closed and renamed already.
func discard(file *os.File) {
	_ = file.Close() // Windows removes no file that is open
	_ = os.Remove(file.Name())
}
