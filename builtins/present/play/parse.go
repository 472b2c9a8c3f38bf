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

// ParseMove reads a move as a person types it. It never guesses: what is unclear
// gets a *game.IllegalError that says why.
func ParseMove(text string, heaps game.Heaps) (w game.MoveRequest, err error) {
	text, w.State = cutState(text)
	tokens, err := tokenize(strings.ToLower(text))
	if err != nil {
		return w, err
	}
	if len(tokens) > 0 && tokens[0] == "to" && (len(tokens) != 2 || heapNamed("to", heaps) == 0) {
		w.To, err = parseHeaps(tokens[1:])
		return w, err
	}
	tokens = slices.DeleteFunc(tokens, func(t string) bool {
		return slices.Contains([]string{"take", "token", "tokens", "heap", "and"}, t) && heapNamed(t, heaps) == 0
	})
	switch {
	case len(tokens) == 0:
		return w, game.Illegal("%s", howToMove(heaps))
	case len(tokens) == 1 && tokens[0] == "pass":
		w.To = heaps
	case len(tokens) == 1 && isNumber(tokens[0]):
		w.Count, _ = strconv.Atoi(tokens[0]) // tokenize has bounded it
		w.HasCount = true
		if w.Count == 0 {
			err = errNothing
		}
	default:
		err = parseTakes(&w, tokens, heaps)
	}
	return w, err
}

// cutState splits off a final "state X", which tells apart moves that leave the same heaps.
func cutState(text string) (string, game.State) {
	move, state, found := strings.Cut(text, " state ")
	state = strings.TrimSpace(state)
	if !found {
		return text, nil
	}
	if n, err := strconv.ParseFloat(state, 64); err == nil {
		return move, n
	}
	if unquoted, err := strconv.Unquote(state); err == nil {
		return move, unquoted
	}
	return move, state
}

func isNumber(token string) bool { return token[0] <= '9' }

// tokenize splits text into runs of digits and runs of letters.
func tokenize(content string) (tokens []string, err error) {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",(){}\ufeff", r) }
	for _, field := range strings.FieldsFunc(content, isSeparator) {
		for rest := field; rest != ""; {
			after := strings.TrimLeft(rest, digits)
			if after == rest {
				after = strings.TrimLeft(rest, letters)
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

func parseHeaps(tokens []string) (to game.Heaps, err error) {
	for _, token := range tokens {
		heap, err := strconv.Atoi(token)
		if err != nil {
			break
		}
		to = append(to, heap)
	}
	if len(to) == 0 || len(to) < len(tokens) {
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

// parseTakes reads a run of "a3" and "3 from a".
func parseTakes(w *game.MoveRequest, tokens []string, heaps game.Heaps) error {
	to, named := slices.Clone(heaps), map[int]bool{}
	for len(tokens) > 0 {
		var name, amount string
		switch {
		case len(tokens) >= 3 && isNumber(tokens[0]) && tokens[1] == "from" && !isNumber(tokens[2]):
			name, amount, tokens = tokens[2], tokens[0], tokens[3:]
		case len(tokens) >= 2 && !isNumber(tokens[0]) && len(tokens[0]) <= 3 && isNumber(tokens[1]):
			name, amount, tokens = tokens[0], tokens[1], tokens[2:]
		case !isNumber(tokens[0]) && text.Nearest(tokens[0], commands) != "" && len(tokens[0]) > 2:
			return game.Illegal("that is not a move%s", text.Suggest(tokens[0], commands))
		default:
			return game.Illegal("that is not clear; %s", howToMove(heaps))
		}
		heap := heapNamed(name, heaps)
		if heap == 0 {
			return game.Illegal("there is no heap %s; %s", strings.ToUpper(text.Clip(name, 10)), howToMove(heaps))
		} else if named[heap] {
			return game.Illegal("that names heap %s twice", game.Letter(heap-1))
		}
		count, _ := strconv.Atoi(amount)
		named[heap], to[heap-1] = true, to[heap-1]-count
		w.Heap, w.Count = heap, w.Count+count
	}
	if w.Count == 0 {
		return errNothing
	}
	w.HasCount = len(named) == 1
	if w.HasCount {
		return nil
	}
	if i := slices.IndexFunc(to, func(left int) bool { return left < 0 }); i >= 0 {
		return game.Illegal("heap %s has only %s", game.Letter(i), text.Count(heaps[i], "token"))
	}
	w.Heap, w.Count, w.To = 0, 0, to
	return nil
}

func howToMove(heaps game.Heaps) string {
	if len(heaps) == 1 {
		return "type one number, the tokens that you take, or help"
	}
	return "type a heap's letter and an amount, as in a1, or help"
}
