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
)

// An item is a file or a folder, on disk or in a zip.
type item struct {
	path []string // the folders that lead to it, and its own name
	mode fs.FileMode
	size limits.Bytes
	open func() (io.ReadCloser, error)
	// failure is why a folder could not be listed.
	failure error
}

var errTooManyFiles = fmt.Errorf("it holds more than the limit of %d files", MostFiles)

// list returns what a folder or a zip holds. Its items can be opened until done is called.
func list(job *limits.Job, name string) (items []item, done func(), err error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, nil, withoutPath(err)
	}
	if info.IsDir() {
		items, err = listFolder(job, name)
		return items, func() {}, err
	}
	archive, err := zip.OpenReader(name)
	if errors.Is(err, zip.ErrFormat) {
		return nil, nil, errors.New("it is not a zip file, or it is cut short")
	} else if err != nil {
		return nil, nil, withoutPath(err)
	}
	if len(archive.File) > MostFiles {
		return nil, nil, errors.Join(errTooManyFiles, archive.Close())
	}
	return lookThroughOuterFolder(listZip(&archive.Reader)), func() { archive.Close() }, nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// isClutter reports whether a file or folder is one that systems and tools add by themselves.
func isClutter(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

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
			return withoutPath(err)
		case isClutter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isClutter(entry.Name()):
			return nil
		case len(items) == MostFiles:
			return errTooManyFiles
		}
		within, _ := filepath.Rel(root, name) // it lies below root
		found := item{path: splitPath(within), mode: entry.Type(), failure: withoutPath(err)}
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
func listZip(archive *zip.Reader) (items []item) {
	const encrypted = 1 // a bit of the flags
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
		if len(found.path) > 0 && !slices.ContainsFunc(found.path, isClutter) {
			items = append(items, found)
		}
	}
	return items
}

// lookThroughOuterFolder returns the contents of a zip's only folder, unless it is a student's.
func lookThroughOuterFolder(items []item) []item {
	var inner []item
	outer := ""
	for _, it := range items {
		switch top := it.path[0]; {
		case !it.inFolder() && !it.isScript(): // such as the course system's list of names
		case !it.inFolder() || outer != "" && top != outer || courseSuffix.MatchString(top):
			return items
		case len(it.path) == 1:
			outer = top
		default:
			outer, inner = top, append(inner, it.below(1))
		}
	}
	return inner
}

// inFolder reports whether the first part of its path is a folder.
func (it item) inFolder() bool { return len(it.path) > 1 || it.mode.IsDir() }

// below returns the item as seen from one of the folders that lead to it.
func (it item) below(depth int) item {
	it.path = it.path[depth:]
	return it
}

// name is its whole path.
func (it item) name() string { return strings.Join(it.path, "/") }

// scriptName is its path without the .txt that Notepad adds to a script's name.
func (it item) scriptName() string {
	name := it.name()
	if hasEnding(name, ".lua.txt") {
		return name[:len(name)-len(".txt")]
	}
	return name
}

func (it item) isScript() bool { return it.mode.IsRegular() && hasEnding(it.scriptName(), ".lua") }

// hasEnding is strings.HasSuffix in any letter case.
func hasEnding(name, ending string) bool {
	return len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending)
}
