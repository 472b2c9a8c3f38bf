package nim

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

	run func(call) int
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

	noun      string // "a game"
	operators []Builtin
	missing   func(field string) string // advice on a field that is not there
}

// sections is set by init, since the functions in it refer back to it.
var sections []*Section

func init() {
	sections = []*Section{
		&nimSection, &gameSection, &viewSection, &rulesSection, &opponentSection,
		&fuscSection, &bigintSection, &bigSection, &beattySection, &beattyMethods, &bitSection,
	}
}

// Sections returns every declaration.
func Sections() []*Section { return sections }

func sectionOfClass(class string) *Section {
	return sections[slices.IndexFunc(sections, func(s *Section) bool { return s.Class == class })]
}

// Members lists the names of a section's functions and fields.
func (s *Section) Members() []string {
	names := make([]string, len(s.Builtins))
	for i := range names {
		names[i] = s.Builtins[i].Member()
	}
	return names
}

// SectionOf returns the class of a value that a builtin made, or nil.
func SectionOf(v lua.LValue) *Section {
	if data, ok := v.(*lua.LUserData); ok {
		if meta, ok := data.Metatable.(*lua.LTable); ok {
			name := meta.RawGetString("__metatable").String()
			if i := slices.IndexFunc(sections, func(s *Section) bool { return s.Class == name }); i >= 0 {
				return sections[i]
			}
		}
	}
	return nil
}

func (s *Section) noSuchField(key lua.LValue) error {
	if s.missing != nil {
		if advice := s.missing(key.String()); advice != "" {
			return errors.New(advice)
		}
	}
	return fmt.Errorf("%s has no field %s%s", s.noun, show(key), text.Suggest(key.String(), s.Members()))
}

func (s *Section) readOnly(key lua.LValue) error {
	return fmt.Errorf("cannot set %s: the fields of %s are read-only", show(key), s.noun)
}
