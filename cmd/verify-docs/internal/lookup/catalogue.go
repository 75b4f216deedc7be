package lookup

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"

	"verifydocs/internal/history"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

const mostSections = 8

// New lists the errors that the claims' scenarios expect, whether or not they ran, and those that only the pages
// have, as code. The pages are keyed by their names under the docs root. The order of the claims does not matter.
func New(pages map[string]*page.Page, claims []*model.Claim) *Catalogue {
	position := func(name string) float64 { return *cmp.Or(pages[name].Position, new(math.Inf(1))) }
	names := slices.SortedFunc(maps.Keys(pages), func(a, b string) int {
		return cmp.Or(cmp.Compare(position(a), position(b)), strings.Compare(a, b))
	})
	byPage := (&model.Result{Claims: claims}).ClaimsByPage()
	var expected, written []Error
	settings := map[string]bool{}
	for _, name := range names {
		p := reading{name, pages[name], Software(pages[name])}
		expected = append(expected, p.expected(byPage[name])...)
		for i, unit := range p.Units {
			for _, span := range p.Excerpt(i).Code {
				switch code := unit.Text[span.Start:span.End]; {
				case setting.MatchString(code):
					settings[strings.ReplaceAll(code, ".", " ")] = true
				case looksLikeError(code):
					written = append(written, p.written(unit, code))
				}
			}
		}
	}

	proved := map[string]bool{}
	for _, e := range expected {
		for _, s := range e.Signs {
			proved[s.Phrase] = proved[s.Phrase] || s.Good
		}
	}
	written = slices.DeleteFunc(written, func(e Error) bool {
		return slices.ContainsFunc(e.Signs, func(s Sign) bool { return proved[s.Phrase] })
	})
	c := &Catalogue{Errors: []Error{}, Syntax: syntax, Most: mostSections}
	identity := func(e Error) [2]string { return [2]string{e.Link, e.Text} }
	for _, same := range lists.Groups(append(expected, written...), identity) {
		// AUTO_OFFSET_RESET is a setting, though _AUTO_OFFSET_RESET is an error.
		e := same[0]
		if e.Signs = lists.Filter(e.Signs, func(s Sign) bool { return !settings[s.Phrase] }); len(e.Signs) > 0 {
			c.Errors = append(c.Errors, e)
		}
	}
	return c
}

// A reading is a page whose errors are being gathered.
type reading struct {
	name string
	*page.Page
	software *regexp.Regexp
}

// newError gives an error of a section, whose own words may have it, or whose scenarios only meet it on the way.
// Its signs rank by their rare words, and then by how much the section is about it.
func (p reading) newError(section, text string, discussed, incidental bool) Error {
	const apart = 3 // more than Software can make up
	e := Error{Page: p.name, Section: section, Link: p.name + "#" + section, Text: text, Signs: signsOf(text)}
	about := 0
	if discussed {
		e.Software, about = p.software, 1
	}
	if i, found := p.Section(section); found && heads(p.Sections[i].Title, text) {
		about = 2
	}
	for i, s := range e.Signs {
		e.Signs[i].Rank, e.Signs[i].Incidental = apart*(3*s.Rank+about), incidental
	}
	return e
}

// heads reports whether a heading has the words of an error, but for its numbers.
func heads(title, text string) bool {
	words := lists.Filter(syntax.words(text), func(word string) bool { return word != "#" })
	return len(words) > 1 && strings.Contains(spaced(syntax.words(title)), spaced(words))
}

// expected gives the errors of the page's claims, in the order of their features.
func (p reading) expected(claims []*model.Claim) (all []Error) {
	slices.SortStableFunc(claims, func(a, b *model.Claim) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.RuleLine, b.RuleLine))
	})
	for _, section := range lists.Groups(claims, func(c *model.Claim) string { return c.Section }) {
		said := strings.Join(lists.Map(section, func(c *model.Claim) string { return c.Quote }), "\n")
		seen := map[string]bool{}
		for _, c := range section {
			for _, step := range telling(c) {
				if seen[step.Sought] {
					continue
				}
				seen[step.Sought] = true
				e := p.newError(c.Section, step.Sought, history.HasWords(said, step.Sought), isRoutine(step))
				e.Rule = c.RuleName
				all = append(all, e)
			}
		}
	}
	return all
}

var trouble = regexp.MustCompile(`(?i)error|exception|fail|unable|invalid|\bno[nt]?\b|n't|\btoo\b|stop|discard|skip|` +
	`drop|lost|expir|exhaust|crash|dead|timed? ?out|refus|reject|denied`)

// isRoutine reports whether a step expects a few words of a log that tell of no trouble, such as "partitions assigned".
func isRoutine(step model.Step) bool {
	return step.Kind != model.StepFails && !isName(step.Sought) && len(syntax.words(step.Sought)) <= 4 &&
		!trouble.MatchString(step.Sought)
}

// written gives an error that the page writes as code. A table's row mostly points elsewhere, and an exception may be
// one that wraps any other.
func (p reading) written(unit page.Unit, code string) Error {
	return p.newError(p.Sections[unit.Section].ID, code, unit.Kind == page.Sentence, syntax.ErrorName.MatchString(code))
}

// telling lists the steps of a claim that expect an error, where the claim is about one of a scenario's errors, or one
// is a long phrase. Other scenarios meet theirs on the way, or ask only for a word of their own data.
func telling(claim *model.Claim) (all []model.Step) {
	const phrase = 4
	tells := func(step model.Step) bool {
		words := syntax.words(step.Sought)
		start := words[:min(len(words), phrase)]
		plainWord := len(start) == 1 && start[0] == step.Sought
		return len(words) > phrase || !plainWord && strings.Contains(spaced(syntax.words(claim.Quote)), spaced(start))
	}
	for _, scenario := range claim.Scenarios {
		expecting := lists.Filter(scenario.Steps, func(s model.Step) bool { return s.SeeksError })
		if slices.ContainsFunc(expecting, tells) {
			all = append(all, expecting...)
		}
	}
	return all
}

var (
	setting = regexp.MustCompile(`^[a-z]+(\.[a-z]+)+$`)
	// errorCode matches a constant that is librdkafka's own error, or that says that it is an error.
	errorCode = regexp.MustCompile(`^_[A-Z][A-Z_]+[A-Z]$|` +
		`^([A-Z]+_)*((ERR|ERROR|INVALID|UNKNOWN|NOT)_[A-Z_]+|[A-Z]+_(ERROR|FAILED|EXCEEDED|DENIED))$`)
	// message matches the start of a sentence, which a command or a statement of SQL does not have.
	message = regexp.MustCompile(`^[A-Z][a-z][\w/'-]*:?( [A-Za-z][\w/'-]*[,:]?)* [a-z]+[,:]? [a-z]+\b[^=(){};]*$`)
)

// looksLikeError tells the name, code or message of an error from the other things that a page writes as code.
func looksLikeError(code string) bool {
	if syntax.ErrorName.MatchString(code) || errorCode.MatchString(code) || message.MatchString(code) {
		return true
	}
	for number := int16(1); kerr.TypedErrorForCode(number) != kerr.UnknownServerError; number++ {
		if kerr.TypedErrorForCode(number).Message == code {
			return true
		}
	}
	return false
}

var capitalized = regexp.MustCompile(`\b[A-Z][A-Za-z]+\b`)

// Software gives a pattern for the names in a page's title, as a message, a class or a package has them, or nil if it
// has none. A name is a word that the page mostly capitalizes inside its sentences too. Apache and Kafka say nothing,
// since every page is about them.
func Software(p *page.Page) *regexp.Regexp {
	sentences := lists.Filter(p.Units, func(u page.Unit) bool { return u.Kind == page.Sentence })
	prose := strings.Join(lists.Map(sentences, func(u page.Unit) string { return u.Text }), "\n")
	var patterns []string
	for _, name := range capitalized.FindAllString(p.Title, -1) {
		lower := strings.ToLower(name)
		if strings.Count(prose, " "+name) > strings.Count(prose, " "+lower+" ") && name != "Kafka" && name != "Apache" {
			patterns = append(patterns, fmt.Sprintf(`\b%s(?:[^a-z]|$)|\b%s(?:framework)?\b`, name, lower))
		}
	}
	if patterns == nil {
		return nil
	}
	return regexp.MustCompile(strings.Join(patterns, "|"))
}
