// Package lookup finds a pasted error in a guide, for diagnose --error and for the site's search.
//
// A [Catalogue] holds all that is known of the guide's errors, worked out in advance, so that [Catalogue.Find] has
// little left to do. The site carries the catalogue as JSON, and its search/errors.js repeats Find and nothing else.
// A browser test holds the two to the same answers.
package lookup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/lists"
)

// A Catalogue is the errors of a guide, and the rules by which to read a pasted text.
type Catalogue struct {
	Errors []Error `json:"errors"` // in the order that settles the last tie
	Syntax Syntax  `json:"syntax"`
	// Most is how many sections an answer may have.
	Most int `json:"most"`
}

// An Error is one that a section has.
type Error struct {
	Page    string `json:"-"`
	Section string `json:"-"`
	Link    string `json:"link"` // PAGE#SECTION
	Text    string `json:"observed"`
	// Rule is the title of the Rule that expects it, which says how it came about. It is empty if only the page has it.
	Rule string `json:"rule"`
	// Software matches a text that names what the page is about, such as Spring. A general page has none.
	Software *regexp.Regexp `json:"software,omitempty"`
	Signs    []Sign         `json:"signs,omitempty"`
}

// A Sign is a part of an error that gives it away.
type Sign struct {
	// Phrase is some words or a whole name, as [Syntax.read] writes them.
	Phrase string `json:"phrase"`
	// Rank orders the matches, highest first. Ranks are far enough apart that Software only settles a tie.
	Rank int `json:"rank"`
	// Good says that it is more than any error might have.
	Good bool `json:"good,omitempty"`
	// Incidental says that it also turns up beside unrelated errors. It is not good in a text with another root cause.
	Incidental bool `json:"incidental,omitempty"`
}

// Result is what a guide has on an error.
type Result struct {
	// Good is false if nothing matches well. Sections then has those that share only a common part with it.
	Good bool `json:"good"`
	// Sections has the best match in each section, without its Software and Signs.
	Sections []Error `json:"sections"`
}

// Find looks up a message, a stack trace or a log.
func (c *Catalogue) Find(pasted string) Result {
	type match struct {
		Error
		rank int
		good bool
	}
	text, cause := c.Syntax.read(pasted)
	named := map[*regexp.Regexp]int{nil: 0}
	var found []match
	for _, e := range c.Errors {
		for _, s := range e.Signs {
			if !strings.Contains(text, " "+s.Phrase+" ") {
				continue
			}
			if _, known := named[e.Software]; !known {
				named[e.Software] = 2*oneIf(e.Software.MatchString(pasted)) - 1
			}
			good := s.Good && (!s.Incidental || cause == "" || cause == s.Phrase)
			found = append(found, match{e, s.Rank + named[e.Software], good})
		}
	}
	result := Result{Good: slices.ContainsFunc(found, func(m match) bool { return m.good }), Sections: []Error{}}
	found = lists.Filter(found, func(m match) bool { return m.good == result.Good })
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(b.rank, a.rank) })
	for _, same := range lists.Groups(found, func(m match) string { return m.Link }) {
		best := same[0].Error
		best.Software, best.Signs = nil, nil
		result.Sections = append(result.Sections, best)
	}
	result.Sections = result.Sections[:min(len(result.Sections), c.Most)]
	return result
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
