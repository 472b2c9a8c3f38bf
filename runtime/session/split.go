package session

import (
	"errors"
	"strings"
	"unicode"
)

// Split cuts a command line into words at spaces. Quotes keep spaces in a word,
// though an apostrophe inside one is itself. So is a backslash, for Windows paths.
// " -- " starts a comment.
func Split(line string) (words []string, err error) {
	for {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "-- ") {
			return words, nil
		}
		var word string
		word, line, err = cutWord(line)
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
}

// cutWord takes the first word off a line that does not start with a space.
func cutWord(line string) (_, rest string, err error) {
	var word []byte
	for line != "" && strings.TrimLeftFunc(line, unicode.IsSpace) == line {
		piece, closed := line[:1], true
		line = line[1:]
		startsValue := len(word) == 0 || word[len(word)-1] == ':' || word[len(word)-1] == '='
		if piece == `"` || piece == "'" && startsValue {
			piece, line, closed = strings.Cut(line, piece)
		}
		if !closed {
			return "", "", errors.New("a closing quote is missing")
		}
		word = append(word, piece...)
	}
	return string(word), line, nil
}

// firstWord takes the first word off a line, with no regard for quotes.
func firstWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
		return line[:end], strings.TrimSpace(line[end:])
	}
	return line, ""
}

// QuoteWord spells a word so that Split, and a shell, read it as that one word.
func QuoteWord(word string) string {
	isPlain := func(c rune) bool {
		return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("_-+.,:=/", c)
	}
	switch {
	case word != "" && strings.TrimFunc(word, isPlain) == "":
		return word
	case !strings.ContainsAny(word, "\"$`!\\"):
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
}
