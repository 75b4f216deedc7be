package claims

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// selection is the claims that paths name, each with the scenarios named.
type selection map[*Claim][]*Scenario

func (s selection) addWhole(claims ...*Claim) {
	for _, c := range claims {
		s[c] = c.Scenarios
	}
}

func (s selection) has(c *Claim) bool {
	_, ok := s[c]
	return ok
}

// Select gives the scenarios that paths name, or all of them for no paths. A path is
// a feature, a page, a directory of either, FEATURE:LINE, PAGE:LINE or PAGE#SECTION.
// It is taken from the working directory, or else from the features or docs root.
//
// The error names each path that matches no claim. A path that matches only claims
// without scenarios, such as @todo ones, selects nothing and is no error.
func (g *Guide) Select(paths []string) (map[*Scenario]bool, error) {
	claims, err := g.selectClaims(paths)
	if err != nil {
		return nil, err
	}
	selected := map[*Scenario]bool{}
	for _, scenarios := range claims {
		for _, s := range scenarios {
			selected[s] = true
		}
	}
	return selected, nil
}

func (g *Guide) selectClaims(paths []string) (selection, error) {
	all := selection{}
	if len(paths) == 0 {
		all.addWhole(g.Claims...)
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

func (g *Guide) selectPath(path string) (selection, error) {
	if path == "" {
		return nil, errors.New("it is empty")
	}
	file, line := path, -1
	if match := fileAndLine.FindStringSubmatch(path); match != nil {
		file = match[1]
		line, _ = strconv.Atoi(match[2])
	}
	for _, name := range g.features.names(file) {
		if files := filter(g.files, func(f *feature) bool { return f.name == name || line < 0 && inDirectory(name, f.name) }); len(files) > 0 {
			return selectInFeatures(files, line)
		}
	}
	file, id := splitTarget(file)
	for _, name := range g.docs.names(file) {
		if pages := filter(g.Pages, func(p *Page) bool { return p.Name == name || line < 0 && id == "" && inDirectory(name, p.Name) }); len(pages) > 0 && file != "" {
			return g.selectInPages(pages, id, line)
		}
	}
	var known []string
	for _, f := range g.files {
		known = append(known, f.path)
	}
	for _, p := range g.Pages {
		known = append(known, p.Path, p.Name)
	}
	reason := fmt.Sprintf("it is no feature under %s, and no page that a feature links to", g.features.path("."))
	if other := nearest(file, known, closeMatch); other != "" {
		reason += "; " + didYouMean(other)
	}
	return nil, errors.New(reason)
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func inDirectory(dir, name string) bool { return dir == "." || strings.HasPrefix(name, dir+"/") }

func selectInFeatures(files []*feature, line int) (selection, error) {
	found := selection{}
	for _, f := range files {
		for _, c := range f.claims {
			if line < 0 || line == f.titleLine || c.lines.holds(line) || c.link != nil && c.link.line == line {
				found.addWhole(c)
				continue
			}
			for _, s := range c.Scenarios {
				if slices.ContainsFunc(s.lines, func(r lineRange) bool { return r.holds(line) }) {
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

func (g *Guide) selectInPages(pages []*Page, id string, line int) (selection, error) {
	section, known := pages[0].section(id)
	chosen := map[*Page]bool{}
	for _, page := range pages {
		chosen[page] = true
	}
	found := selection{}
	for _, c := range g.Claims {
		if c.link == nil || !chosen[c.link.page] {
			continue
		}
		inSection := id == "" || c.link.id == id || known && c.Result.Section == pages[0].Sections[section].ID
		if inSection && (line < 0 || c.onLine(line)) {
			found.addWhole(c)
		}
	}
	switch {
	case len(found) > 0:
		return found, nil
	case !known:
		return nil, pages[0].noHeading(id)
	}
	return nil, errors.New("no claim is about it")
}

func (c *Claim) onLine(line int) bool {
	return c.Result.Line == line || slices.ContainsFunc(c.Result.Units, func(unit int) bool {
		u := c.link.page.Units[unit]
		return u.Line <= line && line <= u.EndLine
	})
}

func (p *Page) noHeading(id string) error {
	if section, ok := p.nearestSection(id); ok {
		return fmt.Errorf("no heading #%s in %s; %s", id, p.Name, p.suggestSection(section))
	}
	return fmt.Errorf("no heading #%s in %s, which has none", id, p.Name)
}
