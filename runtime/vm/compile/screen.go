package compile

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Limits on the shape of source. Past them the parser runs out of memory, or
// the compiler takes time that grows with the square of an expression's length.
const (
	maxDepth = 200
	maxTerms = 2000
)

// advice says what to write in place of syntax from other languages.
var advice = map[string]string{
	"//": "math.floor(a / b), or -- for a comment",
	"~":  "bit.bxor(a, b), or a ~= b for \"not equal\"",
	"&":  "bit.band(a, b), or a and b",
	"|":  "bit.bor(a, b), or a or b",
	"<<": "bit.lshift(a, n)",
	">>": "bit.rshift(a, n)",
	"!=": "a ~= b",
	"!":  "not a",
	"**": "a ^ b",
	"++": "x = x + 1",
	"+=": "x = x + y", "-=": "x = x - y", "*=": "x = x * y", "/=": "x = x / y",
	"%=": "x = x % y", "^=": "x = x ^ y", "..=": "x = x .. y",
}

// screen reads the tokens of a script ahead of the parser. It panics with a
// *syntaxError at what the parser would choke on or explain badly, and returns
// the script with no-break spaces between tokens made plain.
func screen(script string) string {
	s := screener{terms: []int{0}}
	scanner, lexer := parse.NewScanner(strings.NewReader(script), ""), &parse.Lexer{}
	var lines []string // split only once some text is no token
	for {
		token, err := scanner.Scan(lexer)
		switch {
		case err == nil && token.Type != parse.EOF:
			s.see(token)
			continue
		case err == nil && lines == nil:
			return script
		case lines == nil:
			lines = strings.Split(script, "\n")
		}
		if err == nil || !mendCharacter(lines, token.Pos) {
			return strings.Join(lines, "\n")
		}
		scanner.Next() // the second byte of the no-break space
	}
}

// restOfLine returns a line from a position on, or "" if there is no such position.
func restOfLine(lines []string, at ast.Position) string {
	if at.Line < 1 || at.Line > len(lines) || at.Column < 1 || at.Column > len(lines[at.Line-1]) {
		return ""
	}
	return lines[at.Line-1][at.Column-1:]
}

// mendCharacter deals with a character that starts no token. It mends a no-break
// space, panics with advice if there is any, and else leaves it to the parser.
func mendCharacter(lines []string, at ast.Position) (mended bool) {
	rest := restOfLine(lines, at)
	if after, ok := strings.CutPrefix(rest, "\u00a0"); ok {
		lines[at.Line-1] = lines[at.Line-1][:at.Column-1] + "  " + after
		return true
	}
	if rest == "" {
		return false
	}
	advise(at.Line, rest[:min(2, len(rest))])
	advise(at.Line, rest[:1])
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case strings.ContainsRune("“”‘’", first):
		panic(&syntaxError{line: at.Line, message: fmt.Sprintf("%c is a typographic quote; write \" or '", first)})
	case first > unicode.MaxASCII:
		panic(&syntaxError{line: at.Line, message: fmt.Sprintf("syntax error near %+q: outside strings and comments Lua is ASCII", first)})
	}
	return false
}

// advise refuses an operator that Lua 5.1 lacks, if it is one.
func advise(line int, operator string) {
	if instead, ok := advice[operator]; ok {
		panic(&syntaxError{line: line, message: fmt.Sprintf("Lua 5.1 has no %s; write %s", operator, instead)})
	}
}

// A screener watches the depth of a script, the length of its expressions, and
// pairs of symbols that are one operator in another language.
type screener struct {
	terms  []int        // operators in the expression now open at each depth
	recent [2]ast.Token // the latest first
}

func (s *screener) see(token ast.Token) {
	line, top := token.Pos.Line, len(s.terms)-1
	if previous := s.recent[0]; previous.Type != parse.TString && token.Type != parse.TString &&
		len(previous.Str) > 0 && len(previous.Str) <= 2 && len(token.Str) == 1 {
		advise(line, previous.Str+token.Str)
	}
	if token.Type == '<' && s.recent[1].Type == parse.TLocal {
		panic(&syntaxError{line: line, message: "Lua 5.1 has no <const> or <close>; write a plain local"})
	}
	s.recent = [2]ast.Token{token, s.recent[0]}
	switch token.Type {
	case '(', '{', '[', parse.TDo, parse.TIf, parse.TFunction, parse.TRepeat:
		s.terms = append(s.terms, 0)
		if len(s.terms) > maxDepth+1 {
			panic(&syntaxError{line: line, message: fmt.Sprintf("the source is nested deeper than the limit of %d", maxDepth)})
		}
	case ')', '}', ']', parse.TEnd, parse.TUntil:
		s.terms = s.terms[:max(1, top)]
	case ',', ';', '=', parse.TThen, parse.TElse, parse.TElseIf, parse.TReturn, parse.TLocal, parse.TWhile, parse.TFor:
		s.terms[top] = 0
	case '+', '-', '*', '/', '%', '^', '#', '<', '>', parse.T2Comma, parse.TAnd, parse.TOr, parse.TNot,
		parse.TEqeq, parse.TNeq, parse.TLte, parse.TGte:
		s.terms[top]++
		if s.terms[top] > maxTerms {
			panic(tooLong(line))
		}
	}
}

func tooLong(line int) *syntaxError {
	return &syntaxError{line: line, message: fmt.Sprintf("an expression or elseif chain is longer than the limit of %d terms; break it up", maxTerms)}
}
