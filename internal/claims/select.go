package claims

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	tagexpressions "github.com/cucumber/tag-expressions/go/v6"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// Selection is the claims that paths name, each with the scenarios named.
type Selection map[*Anchor][]*Binding

func (s Selection) add(other Selection) {
	for c, scenarios := range other {
		s[c] = slices.Concat(s[c], scenarios)
	}
}

func (s Selection) addWhole(anchors ...*Anchor) {
	for _, c := range anchors {
		s[c] = c.Bindings
	}
}

// Select gives the scenarios that paths name, or all of them for no paths. A path is
// a feature, a page, a directory of either, FEATURE:LINE, PAGE:LINE or PAGE#SECTION.
// It is taken from the working directory, or else from the features or docs root.
//
// The error names each path that matches no claim. A path that matches only claims
// without scenarios, such as @todo ones, selects nothing and is no error.
func (g *Guide) Select(paths []string) (map[*Binding]bool, error) {
	claims, err := g.SelectClaims(paths)
	selected := map[*Binding]bool{}
	for _, scenarios := range claims {
		for _, s := range scenarios {
			selected[s] = true
		}
	}
	return selected, err
}

// SelectClaims is Select for claims, which may have no scenario.
func (g *Guide) SelectClaims(paths []string) (Selection, error) {
	all := Selection{}
	if len(paths) == 0 {
		all.addWhole(g.Anchors...)
	}
	var errs []error
	for _, path := range paths {
		found, err := g.selectPath(path)
		if err != nil {
			errs = append(errs, fmt.Errorf("%q matches nothing: %w", path, err))
		}
		all.add(found)
	}
	return all, errors.Join(errs...)
}

// anyLine stands for the line of a path that names none.
const anyLine = -1

var fileAndLine = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?:?$`)

// NamesLine reports whether a path ends in a line number.
func NamesLine(path string) bool { return fileAndLine.MatchString(path) }

func (g *Guide) selectPath(path string) (Selection, error) {
	if path == "" {
		return nil, errors.New("it is empty")
	}
	file, line := path, anyLine
	if match := fileAndLine.FindStringSubmatch(path); match != nil {
		file = match[1]
		line, _ = strconv.Atoi(match[2])
	}
	for _, name := range g.Features.Names(file) {
		files := lists.Filter(g.Files, func(f *File) bool {
			return f.Name == name || line == anyLine && inDirectory(name, f.Name)
		})
		if len(files) > 0 {
			return g.selectInFeatures(files, line)
		}
	}
	file, id := SplitTarget(file)
	for _, name := range g.Docs.Names(file) {
		pages := lists.Filter(g.Pages, func(p *Doc) bool {
			return p.Name == name || line == anyLine && id == "" && inDirectory(name, p.Name)
		})
		if len(pages) > 0 && file != "" {
			return g.selectInPages(pages, id, line)
		}
	}
	var known []string
	for _, f := range g.Files {
		known = append(known, f.Path)
	}
	for _, p := range g.Pages {
		known = append(known, p.Path, p.Name)
	}
	reason := fmt.Sprintf("it is no feature under %s, and no page that a feature links to", g.Features.Path("."))
	if other := suggest.Nearest(file, known, quote.Close); other != "" {
		reason += "; " + suggest.DidYouMean(other)
	}
	return nil, errors.New(reason)
}

func inDirectory(dir, name string) bool { return dir == "." || strings.HasPrefix(name, dir+"/") }

func (g *Guide) selectInFeatures(files []*File, line int) (Selection, error) {
	found := Selection{}
	for _, f := range files {
		found.add(g.usersOf(f, line))
		for _, c := range f.Anchors {
			wholeFile := line == anyLine || line == feature.LineOf(f.Node.Location)
			if wholeFile || c.Rule.Lines.Holds(line) || c.Link != nil && c.Link.Line == line {
				found.addWhole(c)
				continue
			}
			for _, s := range c.Bindings {
				if slices.ContainsFunc(s.Template.Lines, func(r feature.Lines) bool { return r.Holds(line) }) {
					found[c] = append(found[c], s)
				}
			}
		}
	}
	if len(found) == 0 && line != anyLine {
		return nil, fmt.Errorf("line %d is no Rule, scenario, step or Examples row", line)
	}
	return found, nil
}

// usersOf selects the scenarios that use the steps which a feature defines, or the one at a line.
func (g *Guide) usersOf(f *File, line int) Selection {
	found := Selection{}
	for _, d := range f.AllDefinitions() {
		if line != anyLine && !d.Lines.Holds(line) {
			continue
		}
		users := g.Bindings()
		if !slices.Contains(f.Definitions, d) { // a Rule's definition serves only its own file
			users = bindingsOf(f.Anchors)
		}
		for _, s := range users {
			if s.uses(d) {
				found[s.Anchor] = append(found[s.Anchor], s)
			}
		}
	}
	return found
}

// uses reports whether some of the scenario's steps come from a definition.
func (s *Binding) uses(d *feature.Definition) bool {
	defines := func(at model.StepAt) bool { return at.File == d.Path && d.Lines.Holds(at.Line) }
	return slices.ContainsFunc(s.Steps, func(step model.Step) bool { return slices.ContainsFunc(step.Trail, defines) })
}

func (g *Guide) selectInPages(pages []*Doc, id string, line int) (Selection, error) {
	section, known := pages[0].FindSection(id)
	chosen := map[*Doc]bool{}
	for _, p := range pages {
		chosen[p] = true
	}
	found := Selection{}
	for _, c := range g.Anchors {
		if c.Link == nil || !chosen[c.Link.Page] {
			continue
		}
		inSection := id == "" || c.Link.id == id || known && c.Section == pages[0].Sections[section].ID
		if inSection && (line == anyLine || c.onLine(line)) {
			found.addWhole(c)
		}
	}
	switch {
	case len(found) > 0:
		return found, nil
	case !known:
		return nil, pages[0].NoHeading(id)
	}
	return nil, errors.New("no claim is about it")
}

func (c *Anchor) onLine(line int) bool {
	return c.Line == line || slices.ContainsFunc(c.Units, func(unit int) bool {
		u := c.Link.Page.Units[unit]
		return u.Line <= line && line <= u.EndLine
	})
}

var tagToken = regexp.MustCompile(`&&|[(),~&]|[^\s(),~&]+`)

// godogOperators gives Cucumber's word for each of godog's operators.
var godogOperators = map[string]string{"&&": "and", ",": "or", "~": "not"}

// Tagged gives the filter for a tag expression. It takes Cucumber's and, or, not and
// parentheses, and godog's &&, comma and ~, in any mix. An empty expression keeps
// everything. A tag that no feature has is an error, unless the tool itself defines it.
func (g *Guide) Tagged(expr string) (func(*Binding) bool, error) {
	translated, err := g.translateTags(expr)
	if err != nil {
		return nil, fmt.Errorf("tag expression %q: %w", expr, err)
	}
	parsed, err := tagexpressions.Parse(translated)
	if err != nil {
		return nil, fmt.Errorf("tag expression %q: a ( is not closed, or a ) is not opened", expr)
	}
	return func(s *Binding) bool { return parsed.Evaluate(s.Tags) }, nil
}

// translateTags writes an expression in Cucumber's words, with an @ before each tag. It checks that tags and operators
// take turns, since Cucumber's parser panics on an operator at the end, and does not say where a fault is.
func (g *Guide) translateTags(expr string) (string, error) {
	known := slices.Clone(feature.KnownTags)
	for _, f := range g.Files {
		known = append(known, f.Tags...)
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	tokens, wantsTag := tagToken.FindAllString(expr, -1), true
	for i, token := range tokens {
		tokens[i] = cmp.Or(godogOperators[token], token)
		followsTag := slices.Contains([]string{"and", "or", ")", "&"}, tokens[i])
		switch tag := "@" + strings.TrimPrefix(token, "@"); {
		case wantsTag && followsTag:
			return "", fmt.Errorf("a tag is missing before %q", token)
		case !wantsTag && !followsTag, token == "&":
			return "", fmt.Errorf("unexpected %q", token)
		case followsTag || tokens[i] == "not" || token == "(":
			wantsTag = token != ")"
		case !slices.Contains(known, tag):
			return "", fmt.Errorf("no feature has the tag %s; the nearest is %s", tag, suggest.Nearest(tag, known, 0))
		default:
			tokens[i], wantsTag = strings.ReplaceAll(tag, `\`, `\\`), false
		}
	}
	if wantsTag && len(tokens) > 0 {
		return "", errors.New("a tag is missing at the end")
	}
	return strings.Join(tokens, " "), nil
}
