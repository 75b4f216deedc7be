package feature

import (
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

// Book matches steps against the vocabulary. It is safe for concurrent use.
type Book struct {
	// Open is set for a user's own godog suite, which may define any step that the vocabulary lacks.
	Open bool

	phrases  []model.Phrase
	patterns []pattern // of the phrases
	matches  sync.Map  // from a step's text to a []*model.Phrase
}

// NewBook gives the book of a vocabulary.
func NewBook(phrases []model.Phrase) *Book {
	b := &Book{phrases: phrases}
	for _, phrase := range phrases {
		b.patterns = append(b.patterns, newPattern(phrase.Pattern))
	}
	return b
}

// matching lists the phrases that a step's text matches.
func (b *Book) matching(text string) []*model.Phrase {
	if known, ok := b.matches.Load(text); ok {
		return known.([]*model.Phrase)
	}
	var found []*model.Phrase
	for i, p := range b.patterns {
		if p.MatchString(text) {
			found = append(found, &b.phrases[i])
		}
	}
	b.matches.Store(text, found)
	return found
}

// Bind binds a step to the phrase that its text matches. It reports whether there is just one.
func (b *Book) Bind(step *model.Step) bool {
	found := b.matching(step.Text)
	return len(found) == 1 && step.Bind(found[0])
}

// hasFirm reports whether a step is a built-in one that does not yield to a repository's own.
func (b *Book) hasFirm(text string) bool {
	return slices.ContainsFunc(b.matching(text), func(p *model.Phrase) bool { return !p.Yields })
}

// suggest names the step that is nearest to one that matches no phrase and no definition, if any is near.
func (b *Book) suggest(text string, own *Own) string {
	var examples []string
	for _, d := range own.All() {
		examples = append(examples, d.Title)
	}
	for _, phrase := range b.phrases {
		examples = append(examples, phrase.Examples...)
	}
	if example := suggest.Nearest(text, examples, 0.4); example != "" {
		return "nearest step: " + example
	}
	return ""
}

// hiddenBy gives a built-in step that a definition would also match, if there is one that does not yield.
func (b *Book) hiddenBy(d *Definition) string {
	if b.hasFirm(d.Title) && !strings.Contains(d.Title, "<") {
		return d.Title
	}
	for _, phrase := range b.phrases {
		if i := slices.IndexFunc(phrase.Examples, d.pattern.MatchString); i >= 0 && !phrase.Yields {
			return phrase.Examples[i]
		}
	}
	return ""
}
