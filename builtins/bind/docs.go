package bind

import (
	"fmt"
	"slices"
	"strings"
)

// Usage is the name with its signature.
func (b *Builtin) Usage() string {
	if b.IsField() {
		return b.Name + ": " + b.Sig
	}
	return b.Name + b.Sig
}

// Topics lists what Help knows.
func (sections Catalog) Topics() (topics []string) {
	for _, s := range sections {
		if s.Class != "" {
			topics = append(topics, strings.ToLower(s.Class))
		} else if len(s.Builtins) > 1 {
			topics = append(topics, s.Name)
		}
		for _, b := range s.Builtins {
			topics = append(topics, b.Name)
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// Help describes a section, a builtin, or every builtin whose last name is topic. It returns "" if there is none.
func (sections Catalog) Help(topic string) string {
	var entries []string
	for _, s := range sections {
		if s.Class == "" && s.Name == topic || s.Class != "" && strings.EqualFold(s.Class, topic) {
			entries = append(entries, s.overview())
		}
	}
	if entries != nil {
		return strings.Join(entries, "\n")
	}
	for _, s := range sections {
		for i := range s.Builtins {
			if b := &s.Builtins[i]; b.Name == topic || b.Name == strings.Replace(topic, ".", ":", 1) || b.Member() == topic && b.Example != "" {
				entries = append(entries, b.entry())
			}
		}
	}
	return strings.Join(entries, "\n")
}

func (s *Section) overview() string {
	text := ""
	if s.About != "" {
		text = fold(s.About, "") + "\n"
	}
	for i := range s.Builtins {
		text += s.Builtins[i].Usage() + "\n" + fold(s.Builtins[i].Help, "    ")
	}
	return text
}

func (b *Builtin) entry() string {
	text := b.Usage() + "\n" + fold(b.Help, "    ")
	if b.Example != "" {
		text += "\n    " + strings.ReplaceAll(b.Example, "\n", "\n    ") + "\n"
	}
	return text
}

// fold breaks text into indented lines that fit a terminal.
func fold(text, indent string) string {
	const width = 80
	var out strings.Builder
	line := indent
	for _, word := range strings.Fields(text) {
		if len(line)+len(word) > width && line != indent {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	return out.String() + strings.TrimRight(line, " ") + "\n"
}

// Reference is the reference page, in Markdown.
func (sections Catalog) Reference() string {
	var out strings.Builder
	out.WriteString("# Lua reference\n\n" +
		"<!-- Generated from the declarations in builtins/. To renew it: go test ./cmd/nimlab -run Generated -update -->\n\n" +
		"`help NAME` shows the same at the prompt. `Whole` is a whole number, a string of digits or a bigint. " +
		"The keys of a `RulesTable` are in [rules.md](rules.md), and those of a `TournamentTable` in [tournaments.md](tournaments.md).\n")
	escape := strings.NewReplacer("*", `\*`, "<", `\<`).Replace
	for _, s := range sections {
		fmt.Fprintf(&out, "\n## %s\n", s.Title)
		if s.About != "" {
			fmt.Fprintf(&out, "\n%s\n", escape(s.About))
		}
		for _, b := range s.Builtins {
			fmt.Fprintf(&out, "\n**`%s`**\n%s\n", b.Usage(), escape(b.Help))
			if b.Example != "" {
				fmt.Fprintf(&out, "\n```\n%s\n```\n", b.Example)
			}
		}
	}
	return out.String()
}

// Annotations declares the builtins for the Lua language server.
func (sections Catalog) Annotations() string {
	var out strings.Builder
	for _, s := range sections {
		if s.Class == "" && len(s.Builtins) == 1 {
			fmt.Fprintf(&out, "\n%s---@type fun%s\n%s = nil\n", fold(s.Builtins[0].Help, "---"), s.Builtins[0].Sig, s.Name)
			continue
		}
		fmt.Fprintf(&out, "\n%s---@class %s\n", fold(s.About, "---"), s.typeName())
		for i := range s.Builtins {
			out.WriteString(s.annotation(&s.Builtins[i]))
		}
		for _, operator := range s.Operators {
			if name := operator.Name[2:]; slices.Contains([]string{"add", "sub", "mul", "mod", "pow"}, name) {
				fmt.Fprintf(&out, "---@operator %s(Whole): %s\n", name, s.Class)
			}
		}
		if s.Class == "" {
			fmt.Fprintf(&out, "%s = {}\n", s.Name)
		}
	}
	return out.String()
}

func (s *Section) typeName() string {
	if s.Class == "" {
		return "nimlab." + s.Name
	}
	return s.Class
}

func (s *Section) annotation(b *Builtin) string {
	sig := b.Sig
	switch {
	case b.Name == s.Name:
		return "---@overload fun" + sig + "\n"
	case b.IsField():
	case s.Class == "":
		sig = "fun" + sig
	case strings.HasPrefix(sig, "()"):
		sig = "fun(self: " + s.Class + sig[1:]
	default:
		sig = "fun(self: " + s.Class + ", " + sig[1:]
	}
	return fmt.Sprintf("%s---@field %s %s\n", fold(b.Help, "---"), b.Member(), sig)
}
