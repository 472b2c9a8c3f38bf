package bind

import (
	"slices"
	"strings"
)

// Builtin declares one function, method or field.
type Builtin struct {
	// Name is as a script writes it: "fusc.row", "g:best" or, for a field, "g.heaps".
	Name string
	// Sig is a LuaLS signature, or the type of a field.
	Sig string
	// Help says what it does, in whole sentences.
	Help string
	// Example is lines for the prompt. The last ends with "-->" and what it echoes.
	Example string
	// Inherited marks a copy of another class's member, which the reference page does not repeat.
	Inherited bool

	// Run does the work, and returns how many results it has pushed.
	Run func(Call) int
}

// IsField reports whether b is read and not called.
func (b *Builtin) IsField() bool { return !strings.HasPrefix(b.Sig, "(") }

// Member is the part of the name after any dot or colon.
func (b *Builtin) Member() string { return b.Name[strings.IndexAny(b.Name, ".:")+1:] }

// Section is a global, or a class of values, with its members.
type Section struct {
	// Name is the global, or the variable that stands for the class in Builtins.
	Name string
	// Class is the name that Wrap and LuaLS know the class by. It is "" for a global.
	Class string
	// Title and About head the section in help and on the reference page.
	Title, About string

	Builtins []Builtin

	// The rest is for classes only.

	// Noun is what errors call a value of the class, such as "a game".
	Noun string
	// Operators are its metamethods, with names such as "__add".
	Operators []Builtin
	// Missing, if set, explains why there is no field of some name, or returns "".
	Missing func(field string) string
	// Advice is added to the error when a value is used as a number, a string or a list.
	Advice string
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
