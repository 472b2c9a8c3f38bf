package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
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

// HelpFor describes a section, a builtin, or every builtin whose last name is topic,
// for a terminal with so many columns, or 0 if that is not known. It returns "" if
// there is no such topic.
func (sections Catalog) HelpFor(topic string, columns int) string {
	columns = min(cmp.Or(columns, widest), widest)
	var entries []string
	for _, s := range sections {
		if s.Class == "" && s.Name == topic || s.Class != "" && strings.EqualFold(s.Class, topic) {
			entries = append(entries, s.overview(columns))
		}
	}
	if entries != nil {
		return strings.Join(entries, "\n")
	}
	for _, s := range sections {
		for i := range s.Builtins {
			b := &s.Builtins[i]
			if b.Name == topic || b.Name == strings.Replace(topic, ".", ":", 1) || b.Member() == topic && b.Example != "" {
				entries = append(entries, b.entry(columns))
			}
		}
	}
	return strings.Join(entries, "\n")
}

// overview is the help for a whole section.
func (s *Section) overview(columns int) string {
	page := ""
	if s.About != "" {
		page = text.Paragraph(s.About, "", columns) + "\n"
	}
	for i := range s.Builtins {
		page += s.Builtins[i].Usage() + "\n" + text.Paragraph(s.Builtins[i].Help, "    ", columns)
	}
	return page
}

// entry is the help for one builtin.
func (b *Builtin) entry(columns int) string {
	page := b.Usage() + "\n" + text.Paragraph(b.Help, "    ", columns)
	if b.Example != "" {
		page += "\n    " + strings.ReplaceAll(b.Example, "\n", "\n    ") + "\n"
	}
	return page
}

// widest is the most columns that prose takes.
const widest = 80

// comment makes prose into a Lua doc comment.
func comment(prose string) string { return text.Paragraph(prose, "---", widest) }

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
			if b.Inherited {
				continue
			}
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
			fmt.Fprintf(&out, "\n%s---@type fun%s\n%s = nil\n", comment(s.Builtins[0].Help), s.Builtins[0].Sig, s.Name)
			continue
		}
		fmt.Fprintf(&out, "\n%s---@class %s\n", comment(s.About), cmp.Or(s.Class, "nimlab."+s.Name))
		for i := range s.Builtins {
			out.WriteString(s.annotation(&s.Builtins[i]))
		}
		for _, operator := range s.Operators {
			switch name := strings.TrimPrefix(operator.Name, "__"); name {
			case "add", "sub", "mul", "mod", "pow":
				fmt.Fprintf(&out, "---@operator %s(Whole|%s): %[2]s\n", name, s.Class)
			case "unm":
				fmt.Fprintf(&out, "---@operator unm: %s\n", s.Class)
			}
		}
		if s.Class == "" {
			fmt.Fprintf(&out, "%s = {}\n", s.Name)
		}
	}
	return out.String()
}

// annotation declares one member for the Lua language server. A method gets its self.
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
	return fmt.Sprintf("%s---@field %s %s\n", comment(b.Help), b.Member(), sig)
}
