// Package secret hides values, such as those of pass-env, in text that is about to be shown.
//
// The values come from the environment of the process, so the process has one list of them. Judges never see hidden
// text: a value is hidden in what is said about a verdict, after that is reached. An output is covered
// if it is made from the result that a command writes when it finishes, or is printed on the command's streams.
package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Hidden takes the place of a value.
const Hidden = "[hidden]"

const (
	// shortest is the fewest characters of a value that is looked for in every text. A shorter one, such as 1 or true,
	// is all over any page or report by chance.
	shortest = 6
	// stretch is the fewest bytes of a value that are recognized without the rest.
	stretch = 8
)

var (
	mu    sync.RWMutex
	known []string
)

// Add has these values hidden from now on. It ignores blank ones.
func Add(values ...string) {
	mu.Lock()
	defer mu.Unlock()
	for _, value := range values {
		if strings.TrimSpace(value) != "" && !slices.Contains(known, value) {
			known = append(known, value)
		}
	}
}

func all() []string {
	mu.RLock()
	defer mu.RUnlock()
	return slices.Clip(known)
}

// Any reports whether there is a value to hide.
func Any() bool { return len(all()) > 0 }

// Hide hides each value, and each line of one, however it is quoted or escaped. It leaves short ones, and so suits
// any text. The text keeps its number of lines.
func Hide(text string) string { return cover(text, find(text, all(), (*finder).whole)) }

// HideParts is Hide for a text that may have been clipped, wrapped or diffed. It also hides stretches of a value.
func HideParts(text string) string {
	return cover(text, find(text, all(), (*finder).whole, (*finder).stretches))
}

// HideOutput is HideParts for what a program that was given the values has said. It also hides short values.
func HideOutput(text string) string { return HideThese(text, all()...) }

// HideThese is HideOutput for values that only some texts can hold, such as the password of one scenario's broker.
func HideThese(text string, values ...string) string {
	return cover(text, find(text, values, (*finder).whole, (*finder).stretches, (*finder).short))
}

// span is the start and end of some text, in bytes.
type span = []int

func find(text string, values []string, searches ...func(*finder, string) []span) (found []span) {
	for _, value := range values {
		for _, search := range searches {
			found = append(found, search(finderOf(value), text)...)
		}
	}
	return found
}

// cover replaces each line of the spans. Spans that touch become one, and what is hidden already stays as it is.
func cover(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	spans = append(spans, occurrences(text, Hidden)...)
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a[0], b[0]) })
	var out strings.Builder
	done := 0
	for i := 0; i < len(spans); {
		start, end := spans[i][0], spans[i][1]
		for ; i < len(spans) && spans[i][0] <= end; i++ {
			end = max(end, spans[i][1])
		}
		for start > done && !utf8.RuneStart(text[start]) {
			start--
		}
		for end < len(text) && !utf8.RuneStart(text[end]) && (i == len(spans) || end < spans[i][0]) {
			end++
		}
		out.WriteString(text[done:start])
		for line := range strings.Lines(text[start:end]) {
			if words := strings.TrimFunc(line, unicode.IsSpace); words != "" {
				line = strings.Replace(line, words, Hidden, 1)
			}
			out.WriteString(line)
		}
		done = end
	}
	return out.String() + text[done:]
}

func occurrences(text, part string) (found []span) {
	for at := 0; ; at++ {
		i := strings.Index(text[at:], part)
		if i < 0 {
			return found
		}
		at += i
		found = append(found, span{at, at + len(part)})
	}
}
