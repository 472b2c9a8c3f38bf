package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// tags carries facts about syntax nodes through gopher-lua's compiler, which
// passes on nothing of a node but its line. A tagged node has a negative line,
// which numbers its tag. Linking reads the tag, and puts the true line back.
type tags []tag

type tag struct {
	line     int
	function int        // for a function, its index in the order of Walk
	constant lua.LValue // for a placeholder, the value that it stands for
}

// firstTag is the line that numbers the first tag. The parser uses -1 for the end of the text.
const firstTag = -2

// attach tags a node.
func (list *tags) attach(n node, t tag) {
	t.line = list.line(n.Line())
	n.SetLine(firstTag - len(*list))
	*list = append(*list, t)
}

// at returns the tag that a line numbers, or nil if it is an ordinary line.
func (list tags) at(line int) *tag {
	if line > firstTag {
		return nil
	}
	return &list[firstTag-line]
}

// line returns the true line for one that may be a tag.
func (list tags) line(line int) int {
	if t := list.at(line); t != nil {
		return t.line
	}
	return line
}

// placeholderName is a global that no script can write. Reading it compiles to
// one instruction, which linking changes to load a constant.
const placeholderName = "(constant)"

// placeholder makes an expression for any Go value, unseen by the compiler.
func (list *tags) placeholder(value lua.LValue, line int) ast.Expr {
	name := &ast.IdentExpr{Value: placeholderName}
	name.SetLine(line)
	list.attach(name, tag{constant: value})
	return name
}
