package play

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

var errNothing = game.Illegal("a move takes at least 1 token, not 0; where passing is allowed, type pass")

// plus is the token for "+". It marks an amount that is added or, after "to", divides the parts of a sum.
const plus = "+"

// ParseMove reads a move as a person types it. It never guesses: what is unclear
// gets a *game.IllegalError that says why.
func ParseMove(typed string, heaps game.Heaps) (game.MoveRequest, error) {
	typed, state := cutState(typed)
	tokens, err := tokenize(strings.ToLower(typed))
	if err != nil {
		return game.MoveRequest{}, err
	}
	tokens, part, err := cutPart(tokens)
	if err != nil {
		return game.MoveRequest{}, err
	}
	request, err := parseTokens(tokens, heaps)
	request.State, request.Part = state, part
	return request, err
}

func parseTokens(tokens []string, heaps game.Heaps) (request game.MoveRequest, err error) {
	if len(tokens) > 0 && tokens[0] == "to" && (len(tokens) != 2 || heapNamed("to", heaps) == 0) {
		request.To, err = parseHeaps(tokens[1:])
		return request, err
	}
	tokens = slices.DeleteFunc(tokens, func(token string) bool {
		return slices.Contains([]string{"take", "token", "tokens", "heap", "and"}, token) && heapNamed(token, heaps) == 0
	})
	adds := len(tokens) == 2 && (tokens[0] == plus || tokens[0] == "add" && heapNamed("add", heaps) == 0) && isNumber(tokens[1])
	switch {
	case len(tokens) == 0:
		return request, game.Illegal("%s", howToMove(heaps))
	case len(tokens) == 1 && tokens[0] == "pass":
		return game.MoveRequest{To: heaps}, nil
	case len(tokens) == 1 && isNumber(tokens[0]) && number(tokens[0]) == 0:
		return request, errNothing
	case len(tokens) == 1 && isNumber(tokens[0]):
		return game.Amount(number(tokens[0])), nil
	case adds && len(heaps) > 1:
		return request, game.Illegal("say which heap gets them, as in add %s to a", tokens[1])
	case adds:
		return parseChanges([]string{"a", plus, tokens[1]}, heaps)
	case len(tokens) > 2 && tokens[1] == "to" && heapNamed(tokens[0], heaps) != 0:
		heap := heapNamed(tokens[0], heaps)
		pieces, err := parseHeaps(tokens[2:])
		return game.MoveRequest{To: slices.Concat(heaps[:heap-1], pieces, heaps[heap:])}, err
	}
	return parseChanges(tokens, heaps)
}

// cutPart splits off a final "part 2", which says where in a sum a pass is made.
func cutPart(tokens []string) (rest []string, part int, err error) {
	at := slices.Index(tokens, "part")
	if at < 0 {
		return tokens, 0, nil
	}
	if at != len(tokens)-2 || !isNumber(tokens[at+1]) || number(tokens[at+1]) == 0 {
		return nil, 0, game.Illegal("a part goes last, with its number, as in pass part 2")
	}
	rest = tokens[:at]
	if at > 0 && rest[at-1] == "in" { // as the game itself says it: "pass in part 2"
		rest = rest[:at-1]
	}
	return rest, number(tokens[at+1]), nil
}

// cutState splits off a final "state X", which tells apart moves that leave the same heaps.
func cutState(typed string) (string, game.State) {
	move, state, found := strings.Cut(typed, " state ")
	state = strings.TrimSpace(state)
	if !found {
		return typed, nil
	}
	if n, err := strconv.ParseFloat(state, 64); err == nil {
		return move, n
	}
	if unquoted, err := strconv.Unquote(state); err == nil {
		return move, unquoted
	}
	return move, state
}

func isNumber(token string) bool { return '0' <= token[0] && token[0] <= '9' }

func isWord(token string) bool { return token[0] >= 'a' }

// number reads a token of digits. It cannot fail, since tokenize has bounded it.
func number(token string) int {
	n, _ := strconv.Atoi(token)
	return n
}

// tokenize splits a line into runs of digits, runs of letters, and pluses.
func tokenize(line string) (tokens []string, err error) {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",(){}\ufeff", r) }
	for _, field := range strings.FieldsFunc(line, isSeparator) {
		for rest := field; rest != ""; {
			after := strings.TrimLeft(rest, digits)
			if after == rest {
				after = strings.TrimLeft(rest, letters)
			}
			if after == rest {
				after = strings.TrimPrefix(rest, plus)
			}
			token := rest[:len(rest)-len(after)]
			switch {
			case token == "" && strings.ContainsAny(field, digits) && strings.ContainsAny(rest[:1], "-./"):
				return nil, game.Illegal("%q is not a whole number of tokens, 1 or more", text.Clip(field, 30))
			case token == "":
				return nil, game.Illegal("%q is not a move; type help to see what is", text.Clip(field, 30))
			case isNumber(token) && len(strings.TrimLeft(token, "0")) > 16:
				return nil, game.Illegal("%s is more tokens than any game has", text.Clip(token, 30))
			}
			tokens, rest = append(tokens, token), after
		}
	}
	return tokens, nil
}

// parseHeaps reads what follows "to". A plus between two heaps is skipped, so a sum can be typed as it is shown.
func parseHeaps(tokens []string) (to game.Heaps, err error) {
	for _, token := range tokens {
		if isNumber(token) {
			to = append(to, number(token))
		}
	}
	if len(to) == 0 || slices.ContainsFunc(tokens, isWord) || tokens[0] == plus {
		return nil, game.Illegal("after \"to\" come the heaps that your move leaves, as in to 1 2 5")
	}
	return to, nil
}

// heapNamed returns the heap with some letter, from 1, or 0.
func heapNamed(name string, heaps game.Heaps) int {
	for i := range heaps {
		if strings.EqualFold(game.Letter(i), name) {
			return i + 1
		}
	}
	return 0
}

// A change is what a move does to one heap, which is still only a name.
type change struct {
	heap  string
	taken int // negative if tokens are added
}

// cutChange reads one of "a3", "3 from a", "a+3" and "add 3 to a" off the front of some tokens.
func cutChange(tokens []string) (c change, rest []string, ok bool) {
	const longestHeapName = 3
	startsWithHeap := isWord(tokens[0]) && len(tokens[0]) <= longestHeapName
	switch {
	case len(tokens) >= 4 && (tokens[0] == "add" || tokens[0] == plus) && isNumber(tokens[1]) && tokens[2] == "to" && isWord(tokens[3]):
		return change{tokens[3], -number(tokens[1])}, tokens[4:], true
	case len(tokens) >= 3 && isNumber(tokens[0]) && tokens[1] == "from" && isWord(tokens[2]):
		return change{tokens[2], number(tokens[0])}, tokens[3:], true
	case len(tokens) >= 3 && startsWithHeap && tokens[1] == plus && isNumber(tokens[2]):
		return change{tokens[0], -number(tokens[2])}, tokens[3:], true
	case len(tokens) >= 2 && startsWithHeap && isNumber(tokens[1]):
		return change{tokens[0], number(tokens[1])}, tokens[2:], true
	}
	return change{}, tokens, false
}

// parseChanges reads a run of changes, each to another heap.
func parseChanges(tokens []string, heaps game.Heaps) (request game.MoveRequest, err error) {
	to, named := slices.Clone(heaps), map[int]bool{}
	for len(tokens) > 0 {
		c, rest, ok := cutChange(tokens)
		heap := heapNamed(c.heap, heaps)
		switch {
		case !ok && len(tokens[0]) > 2 && isWord(tokens[0]) && text.Nearest(tokens[0], gameWords) != "":
			return request, game.Illegal("that is not a move%s", text.Suggest(tokens[0], gameWords))
		case !ok:
			return request, game.Illegal("that is not clear; %s", howToMove(heaps))
		case heap == 0:
			return request, game.Illegal("there is no heap %s; %s", strings.ToUpper(text.Clip(c.heap, 10)), howToMove(heaps))
		case named[heap]:
			return request, game.Illegal("that names heap %s twice", game.Letter(heap-1))
		}
		named[heap], tokens = true, rest
		to[heap-1] -= c.taken
		request = game.MoveRequest{Heap: heap, Count: c.taken, HasCount: true}
	}
	overdrawn := slices.IndexFunc(to, func(left int) bool { return left < 0 })
	switch {
	case slices.Equal(to, heaps):
		return request, errNothing
	case len(named) == 1 && request.Count > 0: // asked for by its amount, a refusal lists the legal amounts
		return request, nil
	case overdrawn >= 0 && heaps[overdrawn] == 0:
		return request, game.Illegal("heap %s is empty", game.Letter(overdrawn))
	case overdrawn >= 0:
		return request, game.Illegal("heap %s has only %s", game.Letter(overdrawn), text.Count(heaps[overdrawn], "token"))
	}
	return game.MoveRequest{To: to}, nil
}

func howToMove(heaps game.Heaps) string {
	if len(heaps) == 1 {
		return "type one number, the tokens that you take, or help"
	}
	return "type a heap's letter and an amount, as in a1, or help"
}
