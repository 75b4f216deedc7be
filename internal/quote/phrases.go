package quote

import (
	"hash/maphash"
	"regexp"
	"slices"

	"verifydocs/internal/page"
)

// Phrase stands for a few words in a row. An index of phrases tells which of many pages are worth searching for a quote.
type Phrase uint64

var phraseSeed = maphash.MakeSeed()

// phrasesOf gives each run of one, two and four words. The short ones outlast a rewording, and the long ones are rare.
func phrasesOf(words []string) []Phrase {
	phrases := make([]Phrase, 0, 3*len(words))
	for end := range words {
		var run [4]string
		for length := 1; length <= min(len(run), end+1); length++ {
			if run[length-1] = words[end+1-length]; length != 3 {
				phrases = append(phrases, Phrase(maphash.Comparable(phraseSeed, run)))
			}
		}
	}
	return phrases
}

// TitlePhrase stands for the title of a code block.
func TitlePhrase(title string) Phrase { return Phrase(maphash.String(phraseSeed, title)) }

// Phrases lists those of the page's sentences and rows, and the titles of its blocks.
func (p *Finder) Phrases() []Phrase {
	var text []string
	var titles []Phrase
	for _, u := range p.Units {
		if u.Kind == page.Code {
			titles = append(titles, TitlePhrase(u.Title))
		} else {
			text = append(text, words(u.Text)...)
		}
	}
	return append(phrasesOf(text), titles...)
}

// bracketed may be a reference link or a footnote, which only a page that defines it can render.
var bracketed = regexp.MustCompile(`\[[^\]]*\]`)

// QuotePhrases gives a quote's phrases, for each way to read it. A page that has the quote has all of one list.
func (p *Finder) QuotePhrases(quote []string) (all [][]Phrase) {
	var texts []string
	if rows := p.Rows(quote); len(rows) > 0 {
		texts = append(texts, rows[len(rows)-1])
	}
	for _, read := range readings {
		texts = append(texts, p.unsigned(read(p, quote)))
	}
	for _, text := range slices.Compact(texts) {
		var phrases []Phrase
		for _, piece := range bracketed.Split(text, -1) {
			phrases = append(phrases, phrasesOf(words(piece))...)
		}
		all = append(all, phrases)
	}
	return all
}
