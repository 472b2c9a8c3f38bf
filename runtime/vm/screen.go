package vm

import (
	"errors"
	"fmt"
	"strings"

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

// screen reads the tokens of text ahead of the parser. It panics with a
// *syntaxError at what the parser would choke on or explain badly, and returns
// the text with no-break spaces between tokens made plain.
func screen(text string) string {
	s := screener{terms: []int{0}}
	scanner, lexer := parse.NewScanner(strings.NewReader(text), ""), &parse.Lexer{}
	var lines []string
	for {
		token, err := scanner.Scan(lexer)
		if fault, ok := errors.AsType[*parse.Error](err); ok && strings.HasPrefix(fault.Message, "Invalid") {
			if lines == nil {
				lines = strings.Split(text, "\n")
			}
			if !blankSpace(lines, token.Pos) {
				return text
			}
			scanner.Next() // its second byte
			continue
		}
		if err != nil || token.Type == parse.EOF {
			if lines != nil {
				return strings.Join(lines, "\n")
			}
			return text
		}
		s.see(token)
	}
}

// blankSpace deals with a character that starts no token. It mends a no-break
// space, panics with advice if there is any, and else leaves it to the parser.
func blankSpace(lines []string, at ast.Position) (mended bool) {
	if at.Line < 1 || at.Line > len(lines) || at.Column < 1 || at.Column > len(lines[at.Line-1]) {
		return false
	}
	before, rest := lines[at.Line-1][:at.Column-1], lines[at.Line-1][at.Column-1:]
	if after, ok := strings.CutPrefix(rest, "\u00a0"); ok {
		lines[at.Line-1] = before + "  " + after
		return true
	}
	advise(at.Line, rest[:min(2, len(rest))])
	advise(at.Line, rest[:1])
	if first := []rune(rest[:min(4, len(rest))])[0]; strings.ContainsRune("“”‘’", first) {
		panic(&syntaxError{line: at.Line, message: fmt.Sprintf("%c is a typographic quote; write \" or '", first)})
	} else if first > 127 {
		panic(&syntaxError{line: at.Line, message: fmt.Sprintf("syntax error near %+q: outside strings and comments Lua is ASCII", first)})
	}
	return false
}

func advise(line int, operator string) {
	if instead, ok := advice[operator]; ok {
		panic(&syntaxError{line: line, message: fmt.Sprintf("Lua 5.1 has no %s; write %s", operator, instead)})
	}
}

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
