package claims

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// Selection is the claims that paths name, each with the scenarios named.
type Selection map[*Anchor][]*Binding

func (s Selection) addWhole(claims ...*Anchor) {
	for _, c := range claims {
		s[c] = c.Bindings
	}
}

// Has reports whether a claim is named.
func (s Selection) Has(c *Anchor) bool {
	_, ok := s[c]
	return ok
}

// Select gives the scenarios that paths name, or all of them for no paths. A path is
// a feature, a page, a directory of either, FEATURE:LINE, PAGE:LINE or PAGE#SECTION.
// It is taken from the working directory, or else from the features or docs root.
//
// The error names each path that matches no claim. A path that matches only claims
// without scenarios, such as @todo ones, selects nothing and is no error.
func (g *Guide) Select(paths []string) (map[*Binding]bool, error) {
	claims, err := g.SelectClaims(paths)
	if err != nil {
		return nil, err
	}
	selected := map[*Binding]bool{}
	for _, scenarios := range claims {
		for _, s := range scenarios {
			selected[s] = true
		}
	}
	return selected, nil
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
		for c, scenarios := range found {
			all[c] = slices.Concat(all[c], scenarios)
		}
	}
	return all, errors.Join(errs...)
}

var fileAndLine = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?:?$`)

// NamesLine reports whether a path ends in a line number.
func NamesLine(path string) bool { return fileAndLine.MatchString(path) }

func (g *Guide) selectPath(path string) (Selection, error) {
	if path == "" {
		return nil, errors.New("it is empty")
	}
	file, line := path, -1
	if match := fileAndLine.FindStringSubmatch(path); match != nil {
		file = match[1]
		line, _ = strconv.Atoi(match[2])
	}
	for _, name := range g.Features.Names(file) {
		files := filter(g.Files, func(f *File) bool { return f.Name == name || line < 0 && inDirectory(name, f.Name) })
		if len(files) > 0 {
			return g.selectInFeatures(files, line)
		}
	}
	file, id := SplitTarget(file)
	for _, name := range g.Docs.Names(file) {
		pages := filter(g.Pages, func(p *Page) bool {
			return p.Name == name || line < 0 && id == "" && inDirectory(name, p.Name)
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

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func inDirectory(dir, name string) bool { return dir == "." || strings.HasPrefix(name, dir+"/") }

func (g *Guide) selectInFeatures(files []*File, line int) (Selection, error) {
	found := Selection{}
	for _, f := range files {
		g.selectUsers(found, f, line)
		for _, c := range f.Anchors {
			if line < 0 || line == f.TitleLine || c.Rule.Lines.Holds(line) || c.Link != nil && c.Link.Line == line {
				found.addWhole(c)
				continue
			}
			for _, s := range c.Bindings {
				if slices.ContainsFunc(s.lines, func(r feature.Lines) bool { return r.Holds(line) }) {
					found[c] = append(found[c], s)
				}
			}
		}
	}
	if len(found) == 0 && line >= 0 {
		return nil, fmt.Errorf("line %d is no Rule, scenario, step or Examples row", line)
	}
	return found, nil
}

// selectUsers adds the scenarios that use the steps which a feature defines, or the one at a line.
func (g *Guide) selectUsers(found Selection, f *File, line int) {
	definitions := slices.Clone(f.Definitions)
	for _, rule := range f.Rules {
		definitions = append(definitions, rule.Definitions...)
	}
	for _, d := range definitions {
		if line >= 0 && !d.Lines.Holds(line) {
			continue
		}
		defines := func(o model.StepAt) bool { return o.File == f.Path && d.Lines.Holds(o.Line) }
		for _, s := range g.Bindings() {
			if slices.ContainsFunc(s.Steps, func(step model.Step) bool { return slices.ContainsFunc(step.Trail, defines) }) {
				found[s.Anchor] = append(found[s.Anchor], s)
			}
		}
	}
}

func (g *Guide) selectInPages(pages []*Page, id string, line int) (Selection, error) {
	section, known := pages[0].FindSection(id)
	chosen := map[*Page]bool{}
	for _, page := range pages {
		chosen[page] = true
	}
	found := Selection{}
	for _, c := range g.Anchors {
		if c.Link == nil || !chosen[c.Link.Page] {
			continue
		}
		inSection := id == "" || c.Link.id == id || known && c.Section == pages[0].Sections[section].ID
		if inSection && (line < 0 || c.onLine(line)) {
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

// NoHeading is the error for an id that the page lacks.
func (p *Page) NoHeading(id string) error {
	if section, ok := p.nearestSection(id); ok {
		return fmt.Errorf("no heading #%s in %s; %s", id, p.Name, p.suggestSection(section))
	}
	return fmt.Errorf("no heading #%s in %s, which has none", id, p.Name)
}
