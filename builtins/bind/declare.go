package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

// Builtin declares one function, method or field.
type Builtin struct {
	// Name is as a script writes it: "fusc.row", "g:best" or, for a field, "g.heaps".
	Name string
	// Sig is a LuaLS signature, or the type of a field.
	Sig  string
	Help string
	// Example is lines for the prompt. The last ends with "-->" and what it echoes.
	Example string

	// Run returns how many results it has pushed.
	Run func(Call) int
}

// IsField reports whether b is read and not called.
func (b *Builtin) IsField() bool { return !strings.HasPrefix(b.Sig, "(") }

// Member is the part of the name after any dot or colon.
func (b *Builtin) Member() string { return b.Name[strings.IndexAny(b.Name, ".:")+1:] }

// Section is a global, or a class of values, with its members.
type Section struct {
	// Name is the global, or the variable that stands for the class in Builtins.
	Name  string
	Class string
	Title string
	About string

	Builtins []Builtin

	Noun      string // "a game"
	Operators []Builtin
	Missing   func(field string) string // advice on a field that is not there
}

// Catalog is the declarations of all builtins, in the order of the reference page.
type Catalog []*Section

// Class returns the section of a class, which must exist.
func (sections Catalog) Class(name string) *Section {
	return sections[slices.IndexFunc(sections, func(s *Section) bool { return s.Class == name })]
}

// Members lists the names of a section's functions and fields.
func (s *Section) Members() []string {
	names := make([]string, len(s.Builtins))
	for i := range names {
		names[i] = s.Builtins[i].Member()
	}
	return names
}

// sectionKey is where the metatable of a class keeps its section.
const sectionKey = "__section"

// SectionOf returns the class of a value that a builtin made, or nil.
func SectionOf(v lua.LValue) *Section {
	if data, ok := v.(*lua.LUserData); ok {
		if meta, ok := data.Metatable.(*lua.LTable); ok {
			section, _ := Unwrap[*Section](meta.RawGetString(sectionKey))
			return section
		}
	}
	return nil
}

func (s *Section) noSuchField(key lua.LValue) error {
	if s.Missing != nil {
		if advice := s.Missing(key.String()); advice != "" {
			return errors.New(advice)
		}
	}
	return fmt.Errorf("%s has no field %s%s", s.Noun, Show(key), text.Suggest(key.String(), s.Members()))
}

func (s *Section) readOnly(key lua.LValue) error {
	return fmt.Errorf("cannot set %s: the fields of %s are read-only", Show(key), s.Noun)
}
