package history

import (
	"regexp"
	"strings"
)

// word is a name or a number. A hyphen or an apostrophe between letters, as in "non-retriable" and "can't", is part
// of it, and so is a point between digits.
var word = regexp.MustCompile(`(?:(?:\pL[-'’])+\pL|(?:\d\.)+\d|[\pL\pM\pN_])+`)

// hasWords reports whether the phrase stands in the text at a place where it neither begins nor ends inside a word.
func hasWords(text, phrase string) bool {
	inside := make([]bool, len(text)+1)
	for _, span := range word.FindAllStringIndex(text, -1) {
		for i := span[0] + 1; i < span[1]; i++ {
			inside[i] = true
		}
	}
	for i := range len(text) - len(phrase) + 1 {
		if !inside[i] && !inside[i+len(phrase)] && strings.HasPrefix(text[i:], phrase) {
			return true
		}
	}
	return false
}
