package submission

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/loader"
)

// An item is a file or a folder, on disk or in a zip.
type item struct {
	path []string // the folders that lead to it, and its own name
	mode fs.FileMode
	size limits.Bytes
	open func() (io.ReadCloser, error)
	// failure is why a folder could not be listed, or a zip opened.
	failure error
	// label is that of the name at the top under which it came, once it is a student's.
	label *label
}

var (
	errTooManyFiles = fmt.Errorf("it holds more than the limit of %d files", MostFiles)
	errNotZip       = errors.New("it is not a zip file, or it is cut short")
)

// isClutter reports whether a file or folder is one that systems and tools add by themselves.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// splitPath takes a path apart. It also joins the accents that macOS stores apart from their letters.
func splitPath(path string) []string {
	parts := strings.FieldsFunc(norm.NFC.String(path), func(r rune) bool { return r == '/' || r == '\\' })
	return slices.DeleteFunc(parts, func(part string) bool { return part == "." })
}

// listFolder follows no link below the folder itself, so a student's link cannot reach another's work.
func listFolder(job *limits.Job, folder string) (items []item, err error) {
	root := filepath.Clean(folder) + string(filepath.Separator) // with the separator, it may be a link itself
	err = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == root:
			return loader.WithoutPath(err)
		case isClutter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isClutter(entry.Name()):
			return nil
		case len(items) == MostFiles:
			return errTooManyFiles
		}
		within, _ := filepath.Rel(root, name) // it lies below root
		found := item{path: splitPath(within), mode: entry.Type(), failure: loader.WithoutPath(err)}
		found.open = func() (io.ReadCloser, error) { return os.Open(name) }
		if info, err := entry.Info(); err == nil { // otherwise opening it will fail too, and say why
			found.size = limits.Bytes(info.Size())
		}
		if len(found.path) > 0 {
			items = append(items, found)
		}
		return job.Stopped()
	})
	return items, err
}

// listZip trusts the sizes that the zip states, since archive/zip stops reading a file that exceeds its own.
func listZip(packed io.ReaderAt, size int64) (items []item, err error) {
	const encrypted = 1 // a bit of the flags
	archive, err := zip.NewReader(packed, size)
	switch _, unreadable := errors.AsType[*fs.PathError](err); {
	case unreadable:
		return nil, err
	case err != nil:
		return nil, errNotZip
	case len(archive.File) > MostFiles:
		return nil, errTooManyFiles
	}
	for _, file := range archive.File {
		name := file.Name
		if !utf8.ValidString(name) { // the zip format's other encoding, which Windows writes
			name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning in it
		}
		found := item{path: splitPath(name), mode: file.Mode(), size: limits.Bytes(file.UncompressedSize64), open: file.Open}
		if strings.HasSuffix(name, `\`) {
			found.mode = fs.ModeDir
		}
		if file.Flags&encrypted != 0 {
			found.open = func() (io.ReadCloser, error) { return nil, errors.New("it is locked with a password") }
		}
		if hidden := slices.IndexFunc(found.path, isClutter); hidden >= 0 { // its folder still shows that a student handed something in
			found.path, found.mode = found.path[:hidden], fs.ModeDir
		}
		if len(found.path) > 0 {
			items = append(items, found)
		}
	}
	return items, nil
}

// unzip returns the files in a zip that a student handed in. It counts as their folder.
func (it item) unzip() (items []item, err error) {
	packed, err := it.read(MostBytesEach)
	if err != nil {
		return nil, loader.WithoutPath(err)
	}
	items, err = listZip(strings.NewReader(packed), int64(len(packed)))
	for i := range items {
		items[i].path, items[i].label = slices.Concat(it.path, items[i].path), it.label
	}
	return slices.DeleteFunc(items, func(inner item) bool { return inner.mode.IsDir() }), err
}

// read returns a file's contents, or a byte more than the most that is wanted: a file on disk may have grown.
func (it item) read(most limits.Bytes) (string, error) {
	file, err := it.open()
	if err != nil {
		return "", err
	}
	defer file.Close()
	contents, err := io.ReadAll(io.LimitReader(file, int64(most)+1))
	return string(contents), err
}

// inFolder reports whether the first part of its path is a folder.
func (it item) inFolder() bool { return len(it.path) > 1 || it.mode.IsDir() }

// name is its whole path.
func (it item) name() string { return strings.Join(it.path, "/") }

func (it item) isZip() bool { return it.mode.IsRegular() && IsZip(it.name()) }
