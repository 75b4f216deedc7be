package claims

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/suggest"
)

// Tagged gives the filter for a tag expression. It takes Cucumber's and, or, not and
// parentheses, and godog's &&, comma and ~, in any mix. An empty expression keeps
// everything. A tag that no feature has is an error, unless the tool itself defines it.
func (g *Guide) Tagged(expr string) (func(*Binding) bool, error) {
	p := &tagParser{tokens: tagToken.FindAllString(expr, -1), known: slices.Clone(feature.KnownTags)}
	if len(p.tokens) == 0 {
		return func(*Binding) bool { return true }, nil
	}
	for _, f := range g.Files {
		p.known = append(p.known, f.Tags...)
	}
	slices.Sort(p.known)
	p.known = slices.Compact(p.known)

	matches := p.either()
	if len(p.tokens) > 0 {
		p.fail(fmt.Errorf("unexpected %q", p.tokens[0]))
	}
	if p.err != nil {
		return nil, fmt.Errorf("tag expression %q: %w", expr, p.err)
	}
	return matches, nil
}

var tagToken = regexp.MustCompile(`&&|[(),~&]|[^\s(),~&]+`)

// tagParser reads by recursive descent: not binds tightest, then and, then or.
type tagParser struct {
	tokens []string
	known  []string
	err    error // the first
}

type tagFilter = func(*Binding) bool

func (p *tagParser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *tagParser) take(spellings ...string) bool {
	found := len(p.tokens) > 0 && slices.Contains(spellings, p.tokens[0])
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *tagParser) either() tagFilter {
	left := p.both()
	if !p.take("or", ",") {
		return left
	}
	right := p.either()
	return func(s *Binding) bool { return left(s) || right(s) }
}

func (p *tagParser) both() tagFilter {
	left := p.term()
	if !p.take("and", "&&") {
		return left
	}
	right := p.both()
	return func(s *Binding) bool { return left(s) && right(s) }
}

func (p *tagParser) term() tagFilter {
	switch {
	case p.take("not", "~"):
		inner := p.term()
		return func(s *Binding) bool { return !inner(s) }
	case p.take("("):
		inner := p.either()
		if !p.take(")") {
			p.fail(errors.New("a ( is not closed"))
		}
		return inner
	case len(p.tokens) == 0:
		p.fail(errors.New("a tag is missing at the end"))
		return nil
	case slices.Contains([]string{"and", "&&", "&", "or", ",", ")"}, p.tokens[0]):
		p.fail(fmt.Errorf("a tag is missing before %q", p.tokens[0]))
		return nil
	}
	tag := "@" + strings.TrimPrefix(p.tokens[0], "@")
	p.tokens = p.tokens[1:]
	if !slices.Contains(p.known, tag) {
		p.fail(fmt.Errorf("no feature has the tag %s; the nearest is %s", tag, suggest.Nearest(tag, p.known, 0)))
	}
	return func(s *Binding) bool { return slices.Contains(s.Tags, tag) }
}
