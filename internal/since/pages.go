package since

import (
	"context"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/markdown"
	"verifydocs/internal/results"
)

// pageEdit is how one page differs from the base.
type pageEdit struct {
	changedSections map[string]bool // by heading id
	warnings        []results.Problem
}

// pageEdits compares each changed page with the base's, by the page's name under the docs root.
func (t *tree) pageEdits(ctx context.Context, pages []*claims.Page) (map[string]*pageEdit, error) {
	names, wanted := map[*claims.Page]string{}, map[string]bool{}
	anyNew := false
	for _, page := range pages {
		if name := t.name(page.Path); t.changed(name) {
			names[page], wanted[name] = name, true
			anyNew = anyNew || t.blobs[name] == ""
		}
	}
	// A new page may be an old one under another name, whose sentences are not new.
	others := map[string]bool{}
	for name := range t.touched {
		if anyNew && markdown.IsPage(name) && !wanted[name] {
			others[name], wanted[name] = true, true
		}
	}
	old, err := t.oldSources(ctx, wanted)
	if err != nil {
		return nil, err
	}
	moved := map[string]int{}
	for name := range others {
		countUnits(moved, markdown.Parse(name, []byte(old[name])))
	}

	edits := map[string]*pageEdit{}
	for page, name := range names {
		source, existed := old[name]
		before := markdown.Parse(page.Name, []byte(source))
		edit := &pageEdit{changedSections: map[string]bool{}}
		was := sectionSources(before)
		for id, now := range sectionSources(page.Page) {
			edit.changedSections[id] = !existed || was[id] != now
		}
		known := map[string]int{}
		if existed {
			countUnits(known, before)
		} else {
			for _, u := range page.Units {
				known[u.Text] = moved[u.Text]
			}
		}
		edit.warnings = newAndUncovered(page, known)
		edits[page.Name] = edit
	}
	return edits, nil
}

// oldSources gives the text of those files that the base has, within the size limit.
func (t *tree) oldSources(ctx context.Context, wanted map[string]bool) (map[string]string, error) {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(wanted)), func(name string) bool { return t.blobs[name] == "" })
	ids := make([]string, len(names))
	for i, name := range names {
		ids[i] = t.blobs[name]
	}
	contents, err := t.read(ctx, ids)
	sources := map[string]string{}
	for i, content := range contents {
		if len(content) <= claims.MaxFileSize {
			sources[names[i]] = content
		}
	}
	return sources, err
}

// sectionSources gives each section's Markdown by its id, without blank lines at its ends.
func sectionSources(page *markdown.Page) map[string]string {
	lines := strings.Split(page.Source, "\n")
	sources := map[string]string{}
	for _, s := range page.Sections {
		sources[s.ID] += strings.TrimSpace(strings.Join(lines[s.Line-1:s.EndLine], "\n"))
	}
	return sources
}

func countUnits(counts map[string]int, page *markdown.Page) {
	for _, u := range page.Units {
		counts[u.Text]++
	}
}

// newAndUncovered warns of the uncovered units beyond those known, which it counts down.
// Text that only moved or was rewrapped is not new.
func newAndUncovered(page *claims.Page, known map[string]int) []results.Problem {
	var warnings []results.Problem
	uncovered := page.Uncovered()
	for i, u := range page.Units {
		if _, found := slices.BinarySearch(uncovered, i); !found {
			known[u.Text]--
		}
	}
	for _, i := range uncovered {
		text := page.Units[i].Text
		if known[text]--; known[text] < 0 {
			warnings = append(warnings, page.Warning(i, "new and not covered: "))
		}
	}
	return warnings
}
