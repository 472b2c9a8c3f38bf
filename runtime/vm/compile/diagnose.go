package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"nimlab/builtins/base/text"
)

// diagnose explains why the parser refused a script. The parser says little more
// than where it stopped, so this reads the tokens up to there again, and follows
// which blocks and brackets are open. Its messages count lines from firstLine.
func diagnose(script string, refusal *parse.Error, firstLine int) *syntaxError {
	n := nesting{shift: firstLine - 1}
	scanner, lexer := parse.NewScanner(strings.NewReader(script), ""), &parse.Lexer{}
	for {
		token, err := scanner.Scan(lexer)
		switch end, stop := scanner.Pos, refusal.Pos; {
		case err != nil:
			return badToken(script, token.Pos, refusal)
		case token.Type == parse.EOF:
			return &syntaxError{parse.EOF, "syntax error near '<eof>': " + n.unfinished(lastLine(script)), true}
		case stop.Line != parse.EOF && (end.Line > stop.Line || end.Line == stop.Line && end.Column >= stop.Column):
			message := near(token.Str)
			if reason := cmp.Or(n.foreignSyntax(token), n.unexpected(token)); reason != "" {
				message += ": " + reason
			}
			return &syntaxError{line: stop.Line, message: message}
		}
		n.see(token)
	}
}

func near(token string) string { return fmt.Sprintf("syntax error near '%s'", text.Line(token, 40)) }

// badToken explains text that is no token, by the character that it starts with.
func badToken(script string, start ast.Position, refusal *parse.Error) *syntaxError {
	var first byte
	if rest := restOfLine(strings.Split(script, "\n"), start); rest != "" {
		first = rest[0]
	}
	switch {
	case first == '"' || first == '\'':
		return &syntaxError{line: start.Line, message: "unfinished string: a quote is missing"}
	case (first == '[' || first == '-') && refusal.Pos.Line == parse.EOF:
		return &syntaxError{parse.EOF, "unfinished long string or comment near '<eof>'", true}
	case '0' <= first && first <= '9':
		return malformedNumber(refusal.Token, start.Line)
	}
	return &syntaxError{line: start.Line, message: near(refusal.Token)}
}

func malformedNumber(written string, line int) *syntaxError {
	return &syntaxError{line: line, message: fmt.Sprintf("malformed number near '%s'", written)}
}

// A construct is a block or a bracket that has been opened.
type construct struct {
	opener, closer string
	line           int
	indent         int    // the column at which its line starts
	awaits         string // "then" or "do", while its head is being read
	hasReturned    bool   // a return has come, after which the block must end
}

var closers = map[int]string{
	parse.TIf: "end", parse.TWhile: "end", parse.TFor: "end", parse.TDo: "end", parse.TFunction: "end",
	parse.TRepeat: "until", '(': ")", '{': "}", '[': "]",
}

var awaited = map[int]string{parse.TIf: "then", parse.TWhile: "do", parse.TFor: "do"}

// nesting follows the constructs of a script that has parsed so far.
type nesting struct {
	shift     int // what to add to a line's number
	open      []*construct
	outermost construct // the chunk itself
	previous  ast.Token
	// firstOfLine is the token that starts the line of previous.
	firstOfLine ast.Token
	indent      int // of the line being read
	untilLine   int // of the latest until

	misclosed *construct // the first block whose end stands to the left of it
	elseIf    int        // the line of the "else if" most likely to lack its end, or 0
}

func (n *nesting) innermost() *construct {
	if len(n.open) == 0 {
		return &n.outermost
	}
	return n.open[len(n.open)-1]
}

func (n *nesting) see(token ast.Token) {
	top, startsLine := n.innermost(), token.Pos.Line != n.previous.Pos.Line
	if startsLine {
		n.indent, n.firstOfLine = token.Pos.Column, token
	}
	if token.Type == parse.TIf && n.previous.Type == parse.TElse && !startsLine && n.misclosed == nil {
		n.elseIf = token.Pos.Line
	}
	n.previous = token
	switch word := token.Str; {
	case token.Type == parse.TString:
	case word == top.awaits:
		top.awaits = ""
	case word == top.closer:
		if startsLine && word == "end" && n.indent < top.indent && n.misclosed == nil {
			n.misclosed = top
		}
		if token.Type == parse.TUntil {
			n.untilLine = token.Pos.Line
		}
		n.open = n.open[:len(n.open)-1]
	case closers[token.Type] != "":
		n.open = append(n.open, &construct{
			opener: word, closer: closers[token.Type], line: token.Pos.Line, indent: n.indent, awaits: awaited[token.Type],
		})
	case token.Type == parse.TElseIf:
		top.awaits, top.hasReturned = "then", false
	case token.Type == parse.TElse || token.Type == parse.TReturn:
		top.hasReturned = token.Type == parse.TReturn
	}
}

// unfinished says what is missing at the end of a script, whose last line is given.
func (n *nesting) unfinished(lastLine int) string {
	switch top := n.innermost(); {
	case top.opener == "" && !top.hasReturned && n.previous.Type == parse.TIdent:
		return "a value alone is not a statement"
	case top.opener == "" || top.line == lastLine && n.elseIf == 0:
		return "an 'end', a bracket or a value is missing"
	}
	return n.unclosed()
}

// unclosed says that the innermost construct is still open, and why that may be.
func (n *nesting) unclosed() string {
	top := n.innermost()
	reason := fmt.Sprintf("%s has no '%s'", n.describe(top), cmp.Or(top.awaits, top.closer))
	switch {
	case top.awaits != "" || top.closer != "end":
	case n.elseIf > 0:
		reason += fmt.Sprintf("; the 'else if' on line %d needs an 'end' of its own, so write 'elseif' as one word", n.elseIf+n.shift)
	case n.misclosed != nil:
		reason += fmt.Sprintf("; by the indentation, it is %s that lacks one", n.describe(n.misclosed))
	}
	return reason
}

func (n *nesting) describe(c *construct) string {
	return fmt.Sprintf("the '%s' on line %d", c.opener, c.line+n.shift)
}

// endsValue are the tokens with which a whole expression can end.
var endsValue = []int{
	parse.TIdent, parse.TNumber, parse.TString, parse.TNil, parse.TTrue, parse.TFalse, parse.T3Comma, parse.TEnd, ')', ']', '}',
}

// unexpected says why a token cannot come next, or returns "" if that is not clear.
func (n *nesting) unexpected(token ast.Token) string {
	top := n.innermost()
	inTest := top.awaits != "" && top.opener != "for" || token.Pos.Line == n.untilLine
	afterValue := slices.Contains(endsValue, n.previous.Type)
	switch {
	case token.Type == '=' && (n.previous.Type == '=' || n.previous.Type == parse.TEqeq):
	case token.Type == '=' && afterValue && (inTest || top.hasReturned || top.opener == "("):
		return "a single = assigns; to test whether two values are equal, write =="
	case token.Type == '(' && n.previous.Type == ')':
		return "a line that starts with a bracket would continue the one before; end that one with a semicolon"
	case token.Type == parse.TEnd && top.opener == "" && afterValue:
		return "no block is open here, so there is one 'end' too many"
	case top.opener != "" && afterValue && n.needsClosing(token):
		return n.unclosed()
	}
	return ""
}

// needsClosing reports whether a token, after a whole value, shows that the
// innermost construct should have been closed before it.
func (n *nesting) needsClosing(token ast.Token) bool {
	top := n.innermost()
	if top.awaits != "" || top.hasReturned && token.Pos.Line > n.previous.Pos.Line {
		return true
	}
	switch token.Type {
	case parse.TEnd, parse.TUntil, parse.TElse, parse.TElseIf, ')', ']', '}', ',':
		return token.Str != top.closer && (top.opener != "if" || token.Type != parse.TElse && token.Type != parse.TElseIf)
	}
	return false
}

const hashComment = "a comment starts with --, and not with #"

// foreignWords has the Lua for statements of other languages, by their first word.
var foreignWords = map[string]string{
	"elif":     "write elseif",
	"elsif":    "write elseif",
	"def":      "write function NAME(...), and close it with end",
	"continue": "put the rest of the loop's body inside an if, or write goto next and put ::next:: at the body's end",
	"var":      "write local",
	"let":      "write local",
	"const":    "write local",
}

// foreignSyntax explains a token that the parser has refused, by what came before it. It may return "".
func (n *nesting) foreignSyntax(token ast.Token) string {
	for _, word := range []ast.Token{n.previous, n.firstOfLine} {
		if instead, known := foreignWords[word.Str]; known && word.Type == parse.TIdent {
			return fmt.Sprintf("Lua has no %s; %s", word.Str, instead)
		}
	}
	switch top := n.innermost(); {
	case token.Type == '#':
		return hashComment
	case token.Type == '[' && !slices.Contains(endsValue, n.previous.Type):
		return "a list is written in braces, as in {1, 2}"
	case top.awaits != "" && (token.Type == ':' || n.previous.Type == ':'):
		return fmt.Sprintf("Lua has no colon here; write %s, and close the block with end", top.awaits)
	}
	return ""
}
