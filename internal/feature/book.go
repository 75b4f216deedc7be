package feature

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

// Book matches steps against the vocabulary. It is safe for concurrent use.
type Book struct {
	phrases []model.Phrase
	matches sync.Map // from a step's text to a []*model.Phrase
}

// NewBook gives the book of a vocabulary.
func NewBook(phrases []model.Phrase) *Book { return &Book{phrases: phrases} }

// Matching lists the phrases that a step's text matches.
func (b *Book) Matching(text string) []*model.Phrase {
	if known, ok := b.matches.Load(text); ok {
		return known.([]*model.Phrase)
	}
	var found []*model.Phrase
	for i, phrase := range b.phrases {
		if phrase.Pattern.MatchString(text) {
			found = append(found, &b.phrases[i])
		}
	}
	b.matches.Store(text, found)
	return found
}

// Suggest advises on a step that matches no phrase, nor any of some other steps.
func (b *Book) Suggest(text string, others []string) string {
	examples := slices.Clone(others)
	for _, phrase := range b.phrases {
		examples = append(examples, phrase.Examples...)
	}
	if example := suggest.Nearest(text, examples, 0.4); example != "" {
		return "nearest step: " + example
	}
	return "verify-docs steps lists the vocabulary"
}

// Resembling gives a step of the vocabulary that a new one would also match, given its text and its pattern.
// Those that yield do not count.
func (b *Book) Resembling(text string, pattern *regexp.Regexp) string {
	if slices.ContainsFunc(b.Matching(text), (*model.Phrase).Firm) && !strings.Contains(text, "<") {
		return text
	}
	for _, phrase := range b.phrases {
		if i := slices.IndexFunc(phrase.Examples, pattern.MatchString); i >= 0 && phrase.Firm() {
			return phrase.Examples[i]
		}
	}
	return ""
}

// Argument gives the start and end of a named group of the pattern that a step's text matches, or two zeros.
func (b *Book) Argument(text, group string) (start, end int) {
	for _, phrase := range b.Matching(text) {
		if i := phrase.Pattern.SubexpIndex(group); i >= 0 {
			if spans := phrase.Pattern.FindStringSubmatchIndex(text); spans[2*i] >= 0 {
				return spans[2*i], spans[2*i+1]
			}
		}
	}
	return 0, 0
}
