package session

import (
	"io"
	"strings"

	"github.com/yuin/gopher-lua/parse"

	"nimlab/builtins/base/text"
)

// endOfLine is a name that no script uses. It follows each line that the scanner
// reads, so the scanner yields it just if that line ended outside any long string or comment.
const endOfLine = "__end_of_line__"

// readWhileOpen reads the lines that follow an unfinished statement, for as long
// as its tokens alone show that it cannot be finished: a block, a bracket or a long
// string is open, or an operator lacks its second operand. It reads at least one.
//
// This looks at each token once, whereas compiling after every line would take
// time that grows with the square of the statement's length.
func readWhileOpen(statement string, nextLine func() (line string, ok bool)) {
	ended := false
	lines := text.Stream(func() (string, error) {
		line, ok := nextLine()
		if !ok {
			ended = true
			return "", io.EOF
		}
		return line + "\n" + endOfLine + " ", nil
	})
	scanner, lexer := parse.NewScanner(io.MultiReader(strings.NewReader(statement+"\n"), lines), ""), new(parse.Lexer)
	var open nesting
	for !ended {
		token, err := scanner.Scan(lexer)
		switch {
		case err != nil: // a stray character may be harmless, but after a broken string nothing is known
			open.broken = open.broken || token.Type == parse.TString
		case token.Type != parse.TIdent || token.Str != endOfLine:
			open.see(token.Type)
		case open.broken || len(open.closers) == 0 && !open.dangling:
			return
		}
	}
}

// nesting is what the tokens so far leave open.
type nesting struct {
	closers  []int // the tokens that must come, innermost last
	dangling bool  // the last token needs another after it
	broken   bool  // there is a syntax error
}

func (n *nesting) see(token int) {
	n.dangling = false
	switch token {
	case '(':
		n.closers = append(n.closers, ')')
	case '{':
		n.closers = append(n.closers, '}')
	case '[':
		n.closers = append(n.closers, ']')
	case parse.TDo, parse.TIf, parse.TFunction:
		n.closers = append(n.closers, parse.TEnd)
	case parse.TRepeat:
		n.closers = append(n.closers, parse.TUntil)
	case ')', '}', ']', parse.TEnd, parse.TUntil:
		innermost := len(n.closers) - 1
		n.broken = n.broken || innermost < 0 || n.closers[innermost] != token
		n.closers, n.dangling = n.closers[:max(0, innermost)], token == parse.TUntil
	case ',', '=', '+', '-', '*', '/', '%', '^', '<', '>', parse.T2Comma, parse.TAnd, parse.TOr,
		parse.TEqeq, parse.TNeq, parse.TLte, parse.TGte:
		n.dangling = true
	}
}
