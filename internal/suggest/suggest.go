// Package suggest finds what a mistyped word or name was meant to be.
package suggest

import (
	"strings"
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
