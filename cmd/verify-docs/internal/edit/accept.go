// Package edit writes features for their author: [Draft] starts one, and [Accept]
// makes one follow its page. It runs nothing.
//
// For a quote that has drifted, Accept cuts the old and the new text into tokens (tokens.go) and pairs them up
// (pairs.go). It puts each changed value or outcome into the title that has it (titles.go), and from there into the
// steps (steps.go) or the Examples (lists.go, examples.go). Last, it checks the edited feature in memory (quotes.go),
// and looks for changes of meaning that no run would notice (meaning.go). Each stage can object, and a Rule with an
// objection stays as it is.
package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
)

// Accept rewrites quotes to the page's new wording, and Docs: lines to where their text has gone, if the match is
// close and has no rival. It puts a changed value, list or outcome into the quoted title that has it and the one
// place that it is tied to, and copies a changed table into its Examples. The request narrows it.
//
// It leaves a Rule alone if no run would judge a change that may be one of meaning, or if it is unsure what a scenario
// should say. A path that names the Rule as FEATURE:LINE has its quote or table accepted all the same, but never
// gets a scenario an edit that is in doubt. [Advise] says why a Rule was left.
//
// Each file is replaced atomically, with all else kept byte for byte. A file that cannot
// be rewritten does not stop the others, so there may be both edits and an error.
// The guide does not change: load it again to see what is left, or to try again after [rewrite.ErrEdited].
func Accept(g *claims.Guide, request Request, strict bool) (made []Edit, err error) {
	if g.Features.Embedded {
		return nil, errors.New("the embedded guide cannot be changed; name your own with --docs and --features")
	}
	a := newAcceptance(g, request, strict)
	for _, f := range g.Files {
		edits := a.edits(f)
		if len(edits) == 0 {
			continue
		}
		if failure := rewrite.Save(f.Path, f.Source, apply(f, edits)); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s was not changed: %w", f.Path, failure))
			continue
		}
		for i := range edits {
			edits[i].trim()
		}
		slices.SortStableFunc(edits, func(a, b Edit) int { return a.Line - b.Line })
		made = append(made, edits...)
	}
	return made, err
}

// Edit is new text for some lines of a feature.
type Edit struct {
	Path     string
	Line     int      // of the first old line or, if there is none, of the line that the new ones go above
	Old, New []string // whole lines, without their endings
	// Notes point the reviewer of the edit to something that it may have left wrong.
	Notes []string

	at []int // the numbers of the old lines
}

func newEdit(f *claims.File, at []int, texts []string) Edit {
	return Edit{Path: f.Path, Line: at[0], Old: rewrite.Split(f.Source).At(at), New: texts, at: at}
}

// editLines gives one edit that replaces a range of lines, or none if that would change nothing.
func editLines(f *claims.File, first, last int, texts []string) []Edit {
	var at []int
	for line := first; line <= last; line++ {
		at = append(at, line)
	}
	return slices.DeleteFunc([]Edit{newEdit(f, at, texts)}, func(e Edit) bool { return slices.Equal(e.Old, e.New) })
}

// apply gives the text of a feature after some edits.
func apply(f *claims.File, edits []Edit) []rewrite.Line {
	text, changes := rewrite.Split(f.Source), rewrite.Changes{}
	for _, e := range edits {
		if changes.Replace(e.at, e.New); e.at == nil {
			changes[e.Line] = slices.Concat(e.New, text.Current(e.Line, changes))
		}
	}
	return text.Apply(changes)
}

// trim leaves out the lines at either end that stay as they are.
func (e *Edit) trim() {
	for min(len(e.Old), len(e.New)) > 0 && e.Old[0] == e.New[0] {
		if e.Line, e.Old, e.New, e.at = e.Line+1, e.Old[1:], e.New[1:], e.at[1:]; len(e.at) > 0 {
			e.Line = e.at[0]
		}
	}
	for min(len(e.Old), len(e.New)) > 0 && e.Old[len(e.Old)-1] == e.New[len(e.New)-1] {
		e.Old, e.New = e.Old[:len(e.Old)-1], e.New[:len(e.New)-1]
	}
}

// String gives the edit as its place, then the old and new lines as a diff has them, and its notes.
func (e Edit) String() string {
	diff := strings.Join(append([]string{fmt.Sprintf("%s:%d", e.Path, e.Line)}, e.Old...), "\n-")
	diff = strings.Join(append([]string{diff}, e.New...), "\n+")
	return strings.Join(append([]string{diff}, e.Notes...), "\nnote: ")
}

// acceptance decides what becomes of a guide's quotes.
type acceptance struct {
	guide       *claims.Guide
	all, strict bool
	named       map[*claims.Anchor]naming
	quoted      map[pageUnit]bool // the text that some claim is about
}

// pageUnit is a sentence, row or block of a page, by the page's name.
type pageUnit struct {
	page string
	unit int
}

func newAcceptance(g *claims.Guide, request Request, strict bool) *acceptance {
	a := &acceptance{g, request.all, strict, request.in(g), map[pageUnit]bool{}}
	for _, c := range g.Anchors {
		for _, unit := range c.Units {
			if !c.Rule.WholeSection() {
				a.quoted[pageUnit{c.Link.Page.Name, unit}] = true
			}
		}
	}
	return a
}

// mayApply reports whether the request names a claim precisely enough for a fix. A fix that check does not offer is a
// guess, and needs a path with a line.
func (a *acceptance) mayApply(x *claims.Fix) bool {
	return a.named[x.Claim] >= byLine || x.Offered && a.named[x.Claim] > unnamed
}

// edits lists what to rewrite in a file for the claims that the request names.
func (a *acceptance) edits(f *claims.File) (edits []Edit) {
	var moves []*claims.Fix
	proposals := a.proposals(f)
	for _, p := range proposals {
		if len(p.objections) == 0 || a.named[p.claim] == byOwnLine {
			edits, moves = append(edits, p.edits...), append(moves, p.move...)
		}
	}
	for _, x := range f.Fixes {
		// A fix with no claim is for a whole Docs: line. Any other moves one Rule, unless its proposal does that.
		isReworded := slices.ContainsFunc(proposals, func(p proposal) bool { return p.claim == x.Claim })
		isNamedUser := func(c *claims.Anchor) bool { return c.Link == x.Link && a.named[c] > unnamed }
		if x.Claim == nil && x.Offered && (a.all || slices.ContainsFunc(f.Anchors, isNamedUser)) ||
			x.Moved && !isReworded && a.mayApply(x) {
			moves = append(moves, x)
		}
	}
	return append(edits, relink(f, moves)...)
}

// relink gives the edits that point Docs: lines to where some text has moved. If all the Rules of a line move to one
// place, that line changes. Otherwise, each Rule that moves gets a Docs: line of its own.
func relink(f *claims.File, moves []*claims.Fix) (edits []Edit) {
	for _, x := range moves {
		docsLine := func(line int) []string { return rewrite.Split(f.Source).Labelled(line, feature.DocsLabel, x.Docs()) }
		sharing := lists.Filter(moves, func(other *claims.Fix) bool {
			return other.Link == x.Link && other.Claim != nil && other.Docs() == x.Docs()
		})
		if x.Claim != nil && len(sharing) < len(x.Link.Anchors) {
			line := x.Claim.Rule.Quote.At[0]
			edits = append(edits, Edit{Path: f.Path, Line: line, New: docsLine(line)})
		} else if x.Claim == nil || x == sharing[0] {
			edits = append(edits, newEdit(f, []int{x.Link.Line}, docsLine(x.Link.Line)))
		}
	}
	return edits
}

// proposal is the edits that would make a Rule follow its page.
type proposal struct {
	claim *claims.Anchor
	edits []Edit
	// objections are the reasons to leave the Rule alone unless it is named.
	objections []string
	// byHand is true when a person must edit the scenarios. The edits then change only the quote. There are none if
	// that alone would let a scenario pass with an old value.
	byHand bool
	// move has one fix if the new wording is in another section, so that the Docs: line must change too.
	move []*claims.Fix
	// rewording compares the old quote with the new. It is nil for a table.
	rewording *rewording
}

// proposals gives the new wording of each named quote and table of a file, where it is clear what that is.
func (a *acceptance) proposals(f *claims.File) (all []proposal) {
	if f.Outdated {
		return nil
	}
	fixes := map[*claims.Anchor]*claims.Fix{}
	for _, x := range f.Fixes {
		fixes[x.Claim] = x
	}
	for _, c := range f.Anchors {
		if c.Drift == nil || a.named[c] == unnamed {
			continue
		}
		if x := fixes[c]; x != nil && x.Lines != nil && a.mayApply(x) {
			move := lists.Filter([]*claims.Fix{x}, func(x *claims.Fix) bool { return x.Section() != c.Link.Section })
			all = append(all, a.proposeQuote(f, c, x.Passage, move))
		} else if at, found := a.findWithOtherTerms(c); found {
			all = append(all, a.proposeQuote(f, c, at, nil))
		}
	}
	return append(all, a.proposeTables(f)...)
}
