package site

import (
	"slices"
	"strings"
	"unicode/utf8"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

const (
	// A text is folded if it has more characters or lines than these.
	longText, manyLines = 240, 6
	// A folded text shows at most these.
	shownText, shownLines = 160, 3
	// leadIn is how many bytes of its line may come before the part that tells.
	leadIn = 60
)

// A folded text shows an excerpt, until the reader asks for the whole. A short text has no excerpt.
type folded struct{ Excerpt, Whole pieces }

// fold takes the excerpt of a long text from around the byte at which it starts to tell.
func fold(whole pieces, at int) folded {
	text := whole.String()
	if utf8.RuneCountInString(text) <= longText && strings.Count(text, "\n") < manyLines {
		return folded{Whole: whole}
	}
	start := strings.LastIndexByte(text[:at], '\n') + 1
	if at-start > leadIn {
		start = at
		if space := strings.IndexByte(text[at-leadIn:at], ' '); space >= 0 {
			start = at - leadIn + space + 1
		}
	}
	end := start + len(opening(text[start:], shownText))
	excerpt := whole.slice(start, end)
	if start > 0 {
		excerpt = slices.Insert(excerpt, 0, piece{Text: "… "})
	}
	if end < len(text) {
		excerpt = append(excerpt, piece{Text: " …"})
	}
	return folded{excerpt, whole}
}

// foldText folds what a program or a writer wrote, and shows its start.
func foldText(text string) folded { return fold(plain(view.Visible(text)), 0) }

// opening gives at most so many characters from the first lines of a text. It ends at a word where that costs little.
func opening(text string, characters int) string {
	const longWord = 20
	lines := 0
	for at, r := range text {
		if lines += oneIf(r == '\n'); lines == shownLines {
			return text[:at]
		}
		if characters--; characters < 0 {
			if space := strings.LastIndexAny(text[:at], " \n"); space > 0 && at-space < longWord {
				at = space
			}
			return text[:at]
		}
	}
	return text
}

// overlap finds in a text the longest stretch of another. That is all of it, unless it is a pattern or has a placeholder.
func overlap(text, sought string) (found model.Span) {
	for from := range sought {
		for to := from + found.End - found.Start + 1; to <= len(sought); to++ {
			at := strings.Index(text, sought[from:to])
			if at < 0 {
				break
			}
			if to == len(sought) || utf8.RuneStart(sought[to]) {
				found = model.Span{Start: at, End: at + to - from}
			}
		}
	}
	return found
}

// foldBoth folds two texts where they start to differ.
func foldBoth(a, b string) (folded, folded) {
	a, b = view.Visible(a), view.Visible(b)
	same := 0
	for at, r := range a {
		if same = at; !strings.HasPrefix(b[at:], string(r)) {
			break
		}
	}
	return fold(plain(a), same), fold(plain(b), same)
}
