package compile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Outline spells a script as a list of words that is the same for any copy of it with
// other comments, layout, quotes or names of variables. A call is followed by the
// function and then by its arguments, and a string is in quotes. A script that
// does not parse keeps its names, and what is no Lua at all has no outline.
func Outline(script string) []string {
	script, ok := screened(script)
	if !ok {
		return nil
	}
	tree, err := parse.Parse(strings.NewReader(script), "")
	if err != nil {
		return tokensOf(script)
	}
	o := outliner{locals: map[string][]int{}, assigned: AssignedNames(tree), globals: map[string]int{}}
	o.block(tree)
	return o.words
}

// screened prepares a script for the parser, and reports whether screen let it through.
func screened(script string) (prepared string, ok bool) {
	defer func() { _ = recover() }()
	return screen(withoutShebang(tidy(script), true)), true
}

// tokensOf lists the words and symbols of a script, with its strings spelt one
// way. It returns nil if the script has something that is no token at all.
func tokensOf(script string) (tokens []string) {
	scanner, lexer := parse.NewScanner(strings.NewReader(script), ""), &parse.Lexer{}
	for {
		switch token, err := scanner.Scan(lexer); {
		case err != nil:
			return nil
		case token.Type == parse.EOF:
			return tokens
		case token.Type == parse.TString:
			tokens = append(tokens, strconv.Quote(token.Str))
		default:
			tokens = append(tokens, token.Str)
		}
	}
}

// An outliner numbers variables in the order in which they come. It may recurse, since screen has limited the depth.
type outliner struct {
	words []string
	// locals has the numbers of the locals in scope that have each name, the innermost last.
	locals  map[string][]int
	inScope []string
	// A global that is assigned to is the script's own, and gets a number too.
	assigned map[string]bool
	globals  map[string]int
	count    int
}

func (o *outliner) say(words ...string) { o.words = append(o.words, words...) }

func (o *outliner) declare(names ...string) {
	o.say(fmt.Sprint("declare ", len(names)))
	for _, name := range names {
		o.count++
		o.locals[name], o.inScope = append(o.locals[name], o.count), append(o.inScope, name)
	}
}

// block outlines statements in a scope of their own, which starts with some names.
func (o *outliner) block(statements []ast.Stmt, names ...string) {
	o.scope(appendNodes(nil, statements...), names)
}

func (o *outliner) scope(nodes []node, names []string) {
	outer := len(o.inScope)
	o.declare(names...)
	o.nodes(nodes)
	for _, name := range o.inScope[outer:] {
		o.locals[name] = o.locals[name][:len(o.locals[name])-1]
	}
	o.inScope = o.inScope[:outer]
}

func (o *outliner) nodes(nodes []node) {
	for _, n := range nodes {
		o.node(n)
	}
	o.say("end")
}

func (o *outliner) variable(name string) string {
	if numbers := o.locals[name]; len(numbers) > 0 {
		return fmt.Sprint("variable ", numbers[len(numbers)-1])
	}
	if !o.assigned[name] {
		return name
	}
	if o.globals[name] == 0 {
		o.count++
		o.globals[name] = o.count
	}
	return fmt.Sprint("variable ", o.globals[name])
}

func (o *outliner) node(n node) {
	switch n := n.(type) {
	case *ast.IdentExpr:
		o.say(o.variable(n.Value))
		return
	case *ast.StringExpr:
		o.say(strconv.Quote(n.Value))
		return
	}
	o.say(fmt.Sprintf("%T %s", n, detailOf(n)))
	switch n := n.(type) {
	case *ast.LocalAssignStmt:
		if slices.ContainsFunc(n.Exprs, func(e ast.Expr) bool { return is[*ast.FunctionExpr](e) }) { // it may call itself
			o.declare(n.Names...)
			o.nodes(appendParts(nil, n))
		} else {
			o.nodes(appendParts(nil, n))
			o.declare(n.Names...)
		}
	case *ast.IfStmt:
		o.node(n.Condition)
		o.block(n.Then)
		o.block(n.Else)
	case *ast.NumberForStmt:
		o.nodes(appendNodes(nil, n.Init, n.Limit, n.Step))
		o.block(n.Stmts, n.Name)
	case *ast.GenericForStmt:
		o.nodes(appendNodes(nil, n.Exprs...))
		o.block(n.Stmts, n.Names...)
	case *ast.FunctionExpr:
		o.block(n.Stmts, n.ParList.Names...)
	case *ast.DoBlockStmt, *ast.WhileStmt, *ast.RepeatStmt:
		o.scope(appendParts(nil, n), nil)
	default:
		o.nodes(appendParts(nil, n))
	}
}

// detailOf is what a node says that its type and its parts do not.
func detailOf(n node) string {
	switch n := n.(type) {
	case *ast.NumberExpr:
		return n.Value
	case *ast.LogicalOpExpr:
		return n.Operator
	case *ast.RelationalOpExpr:
		return n.Operator
	case *ast.ArithmeticOpExpr:
		return n.Operator
	case *ast.FuncCallExpr:
		return n.Method
	case *ast.FuncDefStmt:
		return n.Name.Method
	case *ast.AssignStmt:
		return strconv.Itoa(len(n.Lhs))
	case *ast.TableExpr:
		return fmt.Sprint(len(n.Fields))
	}
	return ""
}
