package loader

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"nimlab/builtins/engine/course"
	"nimlab/runtime/vm"
	"nimlab/scripts"
)

// File is a script that has been read. It is plain data, so it can be sent to a worker.
type File struct {
	vm.Source
	// Params are what the script gets as its "...".
	Params []any
	// Title, if not "", is the name to show in place of the file's, such as a student's.
	Title string
	// Student is who handed it in, if it came with a class.
	Student course.Student
	// Embedded says that it came out of the binary, and its modules will too.
	Embedded bool
	// Submission, if not nil, holds all the modules that it can require.
	Submission *Submission
	// Rivals are the paths of the other entrants in its tournament or grading.
	Rivals []string
	// Unreadable, if not "", is why there is no script to run.
	Unreadable string
}

// Submission is one student's files, in memory. A script that has one reads nothing from disk.
type Submission struct {
	// Folder goes before the paths of its files, in errors.
	Folder string
	// Script is the path in Files of the script itself.
	Script string
	// Files has the text of each file, by its path with slashes.
	Files map[string]string
}

// Stem is the file's name without its folder and .lua.
func (f *File) Stem() string {
	base := filepath.Base(f.Name)
	if isLua(base) && len(base) > len(".lua") {
		return base[:len(base)-len(".lua")]
	}
	return base
}

// DisplayName is what the script is called in results: its title, or its stem and parameters.
func (f *File) DisplayName() string {
	if f.Title != "" {
		return f.Title
	}
	return joinParams(f.Stem(), f.Params)
}

func isLua(name string) bool { return strings.EqualFold(filepath.Ext(name), ".lua") }

// releasedOpponents has the SHA-256 of each opponent that was bundled with 0.1.0.
// Users keep copies of them, which stay bundled however the originals change.
var releasedOpponents = map[string]string{
	"four":     "e1cd0a1a9abf6af43ecca44bc417b738325670148a48fab310b31ce9a6d630c1",
	"matchbox": "39f170f77952b54bb2b38ffdb638f3203e65cbb1ec0b28fbdf8ba0150134ef11",
	"minimax":  "d9126460282d72a3746674e63161453fca9de9964188ae57231acc537b9d56b3",
	"naive":    "1809820a8396c3711f642c3e5f417aaa94b0551808c2ee9699115c2ae9a82f81",
	"nim_sum":  "2494c4277da0881e9dd46854f74629942519691bbe63c9892daf8cc6abc45022",
	"random":   "45cdfc1bdf82c5c280a607effc7a7595a58bdde9c59bc98f2608830c8ef639ac",
	"smart_ai": "13094bc83eae144f5b864b84b917581180aa24ce86ce78f1afd0a6aba00e005b",
}

// Bundled reports whether it is a bundled opponent, or an exact copy under the same
// name, from this release or an earlier one. What a student hands in never is.
func (f *File) Bundled() bool {
	current, err := scripts.Files.ReadFile(f.Stem() + ".lua")
	if err != nil || f.Submission != nil {
		return false
	}
	source := strings.ReplaceAll(f.Text, "\r\n", "\n")
	return source == string(current) || fmt.Sprintf("%x", sha256.Sum256([]byte(source))) == releasedOpponents[f.Stem()]
}
