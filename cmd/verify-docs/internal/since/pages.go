package since

import (
	"bytes"
	"errors"
	"slices"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/source"
)

// texts counts units by their text.
type texts map[[2]string]int

func textOf(u page.Unit) [2]string { return [2]string{u.Header, u.Text} }

// take uses up one of a text, if one is left.
func (t texts) take(u page.Unit) bool {
	if t[textOf(u)] == 0 {
		return false
	}
	t[textOf(u)]--
	return true
}

// novelty sorts the text of changed pages into what they gained and what they lost.
type novelty struct {
	comparison
	seen   map[string]bool // pages, by name and by real path
	gained []gain
	lost   texts
}

// gain is an uncovered unit that its page did not have.
type gain struct {
	page *claims.Doc
	unit int
}

// newAndUncovered gives a problem for each new or changed unit that has no scenario: a warning on a
// linked page or, when strict, an error on any page. Text that only moved or was rewrapped is not new.
func (c comparison) newAndUncovered(strict bool) []model.Problem {
	n := &novelty{comparison: c, seen: map[string]bool{}, lost: texts{}}
	for _, p := range c.now.Pages {
		n.seen[p.Name], n.seen[realPath(p.Path)] = true, true
		if n.differs(p.Name) {
			n.account(p, true)
		}
	}
	if !strict && len(n.gained) == 0 {
		return nil
	}
	problems := n.accountForUnlinked(strict)
	for _, g := range n.gained {
		if !n.lost.take(g.page.Units[g.unit]) {
			problem := g.page.NotCovered(g.unit, model.NewText)
			problem.Warning = !strict
			problems = append(problems, problem)
		}
	}
	model.SortProblems(problems)
	return problems
}

func realPath(path string) string {
	resolved, _ := source.RealPath(path)
	return resolved
}

func (c comparison) differs(name string) bool {
	now, err := c.now.Docs.Read(name)
	then, errThen := c.then.Docs.Read(name)
	return err != nil || errThen != nil || !bytes.Equal(now, then)
}

func (n *novelty) textsThen(name string) texts {
	content, _ := n.then.Docs.Read(name) // a page that was not there had no text
	had := texts{}
	for _, u := range formats.ParseOrBlank(name, content).Units {
		had[textOf(u)]++
	}
	return had
}

func (n *novelty) lose(left texts) {
	for text, count := range left {
		n.lost[text] += count
	}
}

// account compares a page with the one of its name at the base. Its gains count only if wanted.
func (n *novelty) account(p *claims.Doc, wanted bool) {
	had, uncovered := n.textsThen(p.Name), p.Uncovered()
	for i, u := range p.Units {
		if _, found := slices.BinarySearch(uncovered, i); !found {
			had.take(u)
		}
	}
	for _, i := range uncovered {
		if !had.take(p.Units[i]) && wanted {
			n.gained = append(n.gained, gain{p, i})
		}
	}
	n.lose(had)
}

// accountForUnlinked takes in the pages that no feature links to, and those that are gone.
// When strict, it gives a problem for each that has changed and cannot be read.
func (n *novelty) accountForUnlinked(strict bool) (problems []model.Problem) {
	n.eachPage(n.now.Docs, func(name string) {
		path := n.now.Docs.Path(name)
		resolved := realPath(path)
		known := n.seen[name] || resolved != "" && n.seen[resolved] // under another name, through a link
		n.seen[name], n.seen[resolved] = true, true
		if known || resolved == "" || !n.differs(name) {
			return
		}
		if p, err := claims.OpenPage(n.now.Docs, path); err == nil {
			n.account(p, strict)
		} else if strict {
			problems = append(problems, unreadable(path, err))
		}
	})
	n.eachPage(n.then.Docs, func(name string) {
		if !n.seen[name] {
			n.lose(n.textsThen(name))
		}
	})
	return problems
}

// unreadable is the problem of a page that cannot be opened, on its line if one is at fault.
func unreadable(path string, err error) model.Problem {
	if refusal, refused := errors.AsType[*page.Refusal](err); refused {
		return model.Problem{Path: path, Line: refusal.Line, Reason: refusal.Reason}
	}
	return model.Problem{Path: path, Reason: err.Error()}
}

// eachPage takes HTML files for pages only in a guide that has some. Beside Markdown they are layouts and the like.
func (n *novelty) eachPage(docs source.Tree, visit func(name string)) {
	for _, name := range claims.PageNames(docs, n.now.HasBuilt()) {
		visit(name)
	}
}
