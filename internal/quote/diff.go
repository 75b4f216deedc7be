package quote

import (
	"regexp"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"verifydocs/internal/suggest"
)

// shownWord keeps all of the text.
var shownWord = regexp.MustCompile(
	`[\p{Han}\p{Hiragana}\p{Katakana}]|(?:[.,;:!?]*[^ .,;:!?\p{Han}\p{Hiragana}\p{Katakana}])+|.`)

// Change is words that one text has in place of another's, and then words that both have. Any part may be empty.
type Change struct{ Removed, Added, Kept string }

// Diff shows how one text became another, as git's --word-diff does.
func Diff(before, after string) string { return Show(Changes(before, after)) }

// Show gives changes in the form of [Diff].
func Show(changes []Change) string {
	var out strings.Builder
	for _, change := range changes {
		if change.Removed != "" {
			out.WriteString("[-" + change.Removed + "-]")
		}
		if change.Added != "" {
			out.WriteString("{+" + change.Added + "+}")
		}
		out.WriteString(change.Kept)
	}
	return out.String()
}

// Changes lists, word by word, how one text became another.
func Changes(before, after string) (changes []Change) {
	const firstCode = 0x10000 // above the surrogates, which are no runes
	var vocabulary []string
	codes := map[string]rune{}
	encode := func(text string) (encoded []rune) {
		for _, word := range shownWord.FindAllString(suggest.Clip(text, 20*maxWords), -1) {
			if _, known := codes[word]; !known {
				codes[word] = firstCode + rune(len(vocabulary))
				vocabulary = append(vocabulary, word)
			}
			encoded = append(encoded, codes[word])
		}
		return encoded
	}
	var removed, added strings.Builder
	flush := func(kept string) {
		changes = append(changes, Change{removed.String(), added.String(), kept})
		removed.Reset()
		added.Reset()
	}
	diffs := diffmatchpatch.New().DiffMainRunes(encode(before), encode(after), false)
	for i, diff := range diffs {
		var text strings.Builder
		for _, code := range diff.Text {
			text.WriteString(vocabulary[code-firstCode])
		}
		// A lone space between two changes would only cut a phrase into single words.
		between := diff.Type == diffmatchpatch.DiffEqual && text.String() == " " && i > 0 && i < len(diffs)-1
		if diff.Type == diffmatchpatch.DiffDelete || between {
			removed.WriteString(text.String())
		}
		if diff.Type == diffmatchpatch.DiffInsert || between {
			added.WriteString(text.String())
		}
		if diff.Type == diffmatchpatch.DiffEqual && !between {
			flush(text.String())
		}
	}
	flush("")
	return changes
}
