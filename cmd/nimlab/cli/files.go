package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// WriteFile implements builtins.UserAccess. It writes beside the file and then
// renames, so that a failure leaves the old one whole.
func (*session) WriteFile(name string, write func(io.Writer) error) error {
	target := name
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		target = linked
	}
	file, err := createBeside(target)
	if err != nil {
		return cannotWrite(name, err)
	}
	err = buffered(file, write)
	err = cmp.Or(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		return cannotWrite(name, errors.Join(err, os.Remove(file.Name())))
	}
	return nil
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

// checkWritable fails before any work if a file could not be written after it.
func checkWritable(name string) error {
	file, err := createBeside(name)
	if err == nil {
		err = errors.Join(file.Close(), os.Remove(file.Name()))
	}
	return cannotWrite(name, err)
}

func cannotWrite(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // its path is the temporary one
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}

func buffered(out io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(out, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}
