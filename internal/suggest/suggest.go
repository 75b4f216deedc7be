// Package suggest finds what a mistyped word or name was meant to be.
package suggest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longestCompared bounds the quadratic cost of comparing spellings.
const longestCompared = 500

// Likeness is 1 for equal strings and 0 for ones that share nothing, whatever their case.
func Likeness(a, b string) float64 {
	a, b = strings.ToLower(Clip(a, longestCompared)), strings.ToLower(Clip(b, longestCompared))
	longest := max(1, utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	return 1 - float64(levenshtein.ComputeDistance(a, b))/float64(longest)
}

// Nearest gives the candidate most like text, or nothing if none has the least likeness.
func Nearest(text string, candidates []string, least float64) string {
	best := ""
	for _, candidate := range candidates {
		if score := Likeness(text, candidate); score > least || score == least && best == "" {
			best, least = candidate, score
		}
	}
	return best
}

// Closest gives up to three candidates that are like text, or hold it, the most like first.
func Closest(text string, candidates []string) []string {
	scores := map[string]float64{}
	for _, candidate := range candidates {
		score := Likeness(text, candidate)
		if strings.Contains(strings.ToLower(candidate), strings.ToLower(text)) {
			score = (score + 1) / 2
		}
		if score >= 0.5 {
			scores[candidate] = score
		}
	}
	best := slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	return best[:min(len(best), 3)]
}

// Misspelt gives the known word that word is a slip for, or nothing. A slip is a change
// of case, two neighbours swapped, or one wrong letter, or two in a long word.
func Misspelt(word string, known []string) string {
	lower, meant := strings.ToLower(Clip(word, longestCompared)), ""
	least := 3
	for _, candidate := range known {
		if candidate == word {
			return ""
		}
		want := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(lower, want)
		if distance < least && (distance <= 1 || distance == 2 && (len(want) >= 8 || swapped(lower, want))) {
			meant, least = candidate, distance
		}
	}
	return meant
}

func swapped(a, b string) bool {
	for i := 1; i < len(a); i++ {
		if a[:i-1]+a[i:i+1]+a[i-1:i]+a[i+1:] == b {
			return true
		}
	}
	return false
}

// Clip shortens text to a number of characters.
func Clip(text string, limit int) string {
	if len(text) <= limit || utf8.RuneCountInString(text) <= limit {
		return text
	}
	return strings.TrimSpace(string([]rune(text)[:limit-1])) + "…"
}

// DidYouMean words a suggestion, which may be empty.
func DidYouMean(suggestion string) string {
	if suggestion == "" {
		return ""
	}
	return "did you mean: " + suggestion
}

// WithOddity puts a line before some advice if a text has a character that is invisible or passes for an ASCII one.
func WithOddity(text, advice string) string {
	latin := 0
	for _, r := range text {
		if r <= unicode.MaxASCII && unicode.IsLetter(r) {
			latin++
		} else if unicode.IsLetter(r) {
			latin--
		}
	}
	for _, r := range text {
		if kind := oddKind(r, latin > 0); kind != "" {
			return strings.TrimSpace(fmt.Sprintf("it has U+%04X, %s\n%s", r, kind, advice))
		}
	}
	return strings.TrimSpace(advice)
}

func oddKind(r rune, amongLatin bool) string {
	switch {
	case r == '\t' || r == '\n' || r >= ' ' && r <= '~':
		return ""
	case r == '\u00a0' || r == '\u202f':
		return "a non-breaking space: type a plain one"
	case unicode.IsSpace(r):
		return "an unusual space: type a plain one"
	case unicode.In(r, unicode.Cf, unicode.Cc, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return "an invisible character: delete it"
	case r >= '\u0300' && r <= '\u036f':
		return "an accent that is stored apart from its letter: type the letter again"
	case unicode.In(r, unicode.Pi, unicode.Pf) || strings.ContainsRune("„‚′″", r):
		return fmt.Sprintf("the typographic quote %c: type a straight one", r)
	case unicode.Is(unicode.Pd, r) || r == '−':
		return fmt.Sprintf("the dash %c: type a hyphen", r)
	case r >= '！' && r <= '～':
		return fmt.Sprintf("the full-width %c: type %c", r, r-'！'+'!')
	case amongLatin && unicode.In(r, unicode.Cyrillic, unicode.Greek):
		return fmt.Sprintf("the Cyrillic or Greek letter %c: type a Latin one", r)
	}
	return ""
}
