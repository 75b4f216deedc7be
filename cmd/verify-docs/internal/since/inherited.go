package since

import (
	"cmp"
	"regexp"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// inherited finds today's problems that the base has too, and that the branch has no part in. It has a part in
// each fault of a feature that it edits, or whose scenarios it changes, since the fault may keep those from running.
func (c *comparison) inherited(changed []*claims.Binding) (indexes []int) {
	touched, before := map[string]bool{}, map[string]string{}
	for _, f := range c.then.Files {
		before[f.Path] = f.Source
	}
	for _, f := range c.now.Files {
		touched[f.Path] = f.Outdated || f.Source != before[f.Path]
	}
	for _, s := range changed {
		touched[s.File] = touched[s.File] || c.atFault[s.Anchor]
	}
	old, keyThen, keyNow := counts[problemKey]{}, problemKeys(c.then.Guide), problemKeys(c.now.Guide)
	for _, p := range c.then.Problems {
		old[keyThen(p)]++
	}
	for i, p := range c.now.Problems {
		if old.take(keyNow(p)) && (p.Warning || !touched[p.Path]) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// problemKey identifies a problem wherever its lines have moved.
type problemKey struct {
	path, reason string
	warning      bool
	// pageText is the text that is at fault, so that a fault which has become another is new.
	pageText string
}

var lineNumber = regexp.MustCompile(`(?::|\bline )\d+`)

func problemKeys(guide *claims.Guide) func(model.Problem) problemKey {
	lines := map[string][]string{}
	for _, p := range guide.Pages {
		lines[p.Path] = strings.Split(p.Source, "\n")
	}
	return func(p model.Problem) problemKey {
		key := problemKey{path: p.Path, reason: lineNumber.ReplaceAllString(p.Reason, ""), warning: p.Warning}
		if page := lines[p.PagePath]; p.PageLine > 0 && p.PageLine <= len(page) && !p.Warning {
			key.pageText = cmp.Or(p.Found, page[p.PageLine-1])
		}
		if p.Kind == model.UnreadablePage { // nothing on it is checked, so any change to it counts
			for _, name := range guide.Docs.Names(p.Path) {
				content, _ := guide.Docs.Read(name)
				key.pageText += string(content)
			}
		}
		return key
	}
}
