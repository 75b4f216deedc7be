package claims

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"verifydocs/internal/model"
	"verifydocs/internal/tie"
)

// Results judges the guide's claims, and gives them with its pages and problems.
func (g *Guide) Results() *model.Result {
	run := &model.Result{Version: model.Version, Digest: g.digest(), Problems: slices.Clone(g.Problems)}
	for _, p := range g.Pages {
		run.Pages = append(run.Pages, model.Page{
			Page: p.Name, Path: p.Path, Title: cmp.Or(p.Title, p.Name), Source: p.Source, Coverage: p.coverage(),
			Images: p.images,
		})
	}
	run.Claims = make([]*model.Claim, 0, len(g.Anchors))
	for _, c := range g.Anchors {
		run.Claims = append(run.Claims, c.Claim)
	}
	run.Judge()
	return run
}

// noteTies gives the scenario and its steps the words of the page that they have.
func (s *Binding) noteTies() {
	s.Ties = s.resultTies()
	if s.Quotation != nil {
		s.Title = new(s.resultTitle())
	}
	for i := range s.Steps {
		s.Steps[i].Fills = s.fills(i)
	}
}

func (s *Binding) resultTitle() model.Tie { return s.Anchor.resultAt("title", s.Quotation.Span()) }

func (s *Binding) resultOf(t Match) model.Tie { return s.Anchor.resultAt(s.nameOf(t), t.Words()) }

// nameOf gives a tie's column, or else its own words, with a number if the quote has had them before.
func (s *Binding) nameOf(t Match) string {
	if t.Column != "" {
		return t.Column
	}
	earlier := filter(s.Anchor.Terms, func(other tie.Term) bool { return other.Text == t.Text && other.Start < t.Start })
	if len(earlier) == 0 {
		return t.Text
	}
	return fmt.Sprintf("%s (%d)", t.Text, len(earlier)+1)
}

func (s *Binding) resultTies() (ties []model.Tie) {
	for _, t := range s.Matches {
		ties = append(ties, s.resultOf(t))
	}
	return ties
}

// Row gives the first cell of the table's row that a place is in. It is empty for any other place.
func (s *Binding) Row(place tie.Place) string {
	if place.Part != tie.Cell {
		return ""
	}
	return s.Steps[place.Step].Table[place.Row][0]
}

func (s *Binding) fills(step int) (fills []model.Fill) {
	for _, t := range s.Matches {
		for _, place := range t.Places {
			fill := model.Fill{Name: s.nameOf(t), Row: s.Row(place), Asserts: s.Steps[step].Asserts}
			if place.Step == step && !slices.Contains(fills, fill) {
				fills = append(fills, fill)
			}
		}
	}
	return fills
}

// digest covers the linked pages and the features by their names under their roots.
func (g *Guide) digest() string {
	hash := sha256.New()
	for _, p := range g.Pages {
		content := p.WholeContent()
		fmt.Fprintf(hash, "page %q %d\n%s", p.Name, len(content), content)
	}
	for _, f := range g.Files {
		fmt.Fprintf(hash, "feature %q %d\n%s", f.Name, len(f.Source), f.Source)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
