package compile

import (
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/parse"
)

// tokensOf lists the words and symbols of a script, without its comments and
// layout. Strings are spelt one way, however they were quoted. The script need
// not parse, but ok is false if it has something that is no token at all.
func tokensOf(script string) (tokens []string, ok bool) {
	defer func() {
		if recover() != nil { // screen has refused it
			tokens, ok = nil, false
		}
	}()
	plain := screen(withoutShebang(tidy(script), true))
	scanner, lexer := parse.NewScanner(strings.NewReader(plain), ""), &parse.Lexer{}
	for {
		token, err := scanner.Scan(lexer)
		switch {
		case err != nil:
			return nil, false
		case token.Type == parse.EOF:
			return tokens, true
		case token.Type == parse.TString:
			tokens = append(tokens, strconv.Quote(token.Str))
		default:
			tokens = append(tokens, token.Str)
		}
	}
}
