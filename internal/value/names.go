package value

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Usage is the text of the steps and the block that test a sentence.
type Usage struct {
	// Text is all of it. Keys are the first cells of its tables' rows.
	Text string
	Keys map[string]bool
}

// nameShape matches what no plain word or constant looks like: a.b, a_b, aB, Ab and -a.
var nameShape = regexp.MustCompile(`^-+\pL|^[\pL_].*[._]|^_|^\pL.*\p{Ll}\p{Lu}|^\p{Ll}\p{Lu}|^\p{Lu}.*\p{Ll}`)

// Names reports whether a word of code is the name of a setting, class, function or error that stands in
// the usage. A word such as latest or LEGACY is none, wherever it stands: a contrast has its opposite too.
func (u Usage) Names(word string) bool {
	if u.Keys[word] && !unicode.IsNumber([]rune(word)[0]) {
		return true
	}
	shaped := nameShape.MatchString(word)
	for done := 0; ; {
		at := strings.Index(u.Text[done:], word)
		if at < 0 {
			return false
		}
		start, end := done+at, done+at+len(word)
		before, _ := utf8.DecodeLastRuneInString(u.Text[:start])
		after, _ := utf8.DecodeRuneInString(strings.TrimPrefix(u.Text[end:], "."))
		// A class may follow its package, and a function its object. A setting is whole.
		class := unicode.IsUpper([]rune(word)[0])
		whole := !inWord(before) && (before != '.' || class || after == '(') &&
			(!inWord(after) || class && u.Text[end] == '.')
		if whole && (shaped || after == '(') {
			return true
		}
		done = end
	}
}

// Message reports whether a code span of several words is a whole quoted text in the usage, as an error's is.
func (u Usage) Message(code string) bool {
	return strings.Contains(code, " ") && strings.Contains(u.Text, `"`+code+`"`)
}
