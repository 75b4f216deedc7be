package claims

import (
	"embed"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
)

// Resolver binds the scenarios of a user's own godog suite as [Load] binds those of a guide. A step that matches
// nothing is taken for one that the user defined in Go. A scenario needs no claim, and neither drift nor ties are judged.
// It is safe for concurrent use.
type Resolver struct{ guide *Guide }

// NewResolver reads the features under a root. Either root may be the zero Tree, which has no files.
func NewResolver(features, docs source.Tree, vocabulary model.Vocabulary) *Resolver {
	for _, root := range []*source.Tree{&docs, &features} {
		if root.FS == nil {
			root.FS = noFiles
		}
	}
	return &Resolver{loadFeatures(docs, features, vocabulary, true)}
}

var noFiles embed.FS

// Resolve gives new scenarios for a pickle, and the problems that keep them from running. There are several where a
// cell lists clients, or a client stands for several releases. For the definition of a step it gives nothing at all.
// A pickle that is not in its file is bound as it stands, with no Rule.
func (r *Resolver) Resolve(pickle *messages.Pickle) (scenarios []*model.Scenario, problems []model.Problem) {
	f, t, isDefinition := r.find(pickle)
	if isDefinition {
		return nil, nil
	}
	// A file that was not read whole may have lost a step, or a line that says where the scenario cannot run.
	problems = lists.Filter(f.Problems, func(p model.Problem) bool {
		return f.Node == nil || p.Kind == model.SyntaxError || p.Kind == model.OutdatedFeature
	})
	switch {
	case len(problems) > 0:
		return nil, problems
	case t == nil && f.Source != strings.Join(f.Lines, "\n"):
		return nil, []model.Problem{{
			Path: f.Path, Line: feature.LineOf(pickle.Location), Reason: "godog reads other steps or tags than the file shows",
			Detail: "replace the file's no-break spaces, tabs and invisible characters with plain spaces",
		}}
	case t == nil:
		t = feature.Bare(pickle, f.Path, r.guide.Book, r.guide.own)
		f = &File{File: &feature.File{Path: f.Path}}
		f.Anchors = []*Anchor{f.newAnchor(t.Rule, nil)}
	}
	// Binding writes to the anchor and reports to its file, so it gets copies of both.
	c := *f.anchorOf(t)
	c.file = &File{File: &feature.File{Path: f.Path}, guide: r.guide, unclear: map[*feature.Rule]bool{}}
	c.Claim, c.Bindings, c.columns = new(*c.Claim), nil, slices.Clone(c.columns)
	isContrast := c.IsRow() && !c.takesColumn(t)
	if c.Rule.Table != nil && !isContrast && (c.IsRow() && c.says(t) || c.readExamplesRow(t)) {
		c.bindRow(t)
	} else {
		c.add(t, t.Cells)
	}
	distinguish([]*Anchor{&c})
	for _, s := range c.Bindings {
		scenarios = append(scenarios, s.Scenario)
		problems = including(problems, slices.Concat(r.blockProblems(f, s), r.definitionProblems(f, s))...)
	}
	return scenarios, including(problems, c.file.Problems...)
}

// anchorOf finds the row that has a template's cells, or else the first claim of its Rule.
func (f *File) anchorOf(t *feature.Template) *Anchor {
	anchors := lists.Filter(f.Anchors, func(c *Anchor) bool { return c.Rule == t.Rule })
	return anchors[max(0, slices.IndexFunc(anchors, func(c *Anchor) bool { return c.says(t) }))]
}

// find gives the file at a pickle's path, which is empty if there is none, and what [feature.File.Find] finds in it.
func (r *Resolver) find(pickle *messages.Pickle) (f *File, t *feature.Template, isDefinition bool) {
	uri := pickle.Uri
	if match := fileAndLine.FindStringSubmatch(uri); match != nil { // godog adds the line that selected it
		uri = match[1]
	}
	names := r.guide.Features.Names(uri)
	for _, f := range lists.Filter(r.guide.Files, func(f *File) bool { return slices.Contains(names, f.Name) }) {
		if t, isDefinition := f.Find(pickle); t != nil || isDefinition {
			return f, t, isDefinition
		}
	}
	// godog also runs what is outside the root, in a hidden directory, or behind a link.
	f = &File{File: &feature.File{Path: uri}, guide: r.guide}
	if content, err := os.ReadFile(uri); err == nil && f.decode(content) {
		f = f.Reread(f.Source)
	}
	t, isDefinition = f.Find(pickle)
	return f, t, isDefinition
}

// rowCell matches a cell of a rendered row, and the pipe after it.
var rowCell = regexp.MustCompile(` ?((?:\\\||[^|])*?) ?\|`)

// readExamplesRow takes a row of Examples for the row of the page's table, where the page does not have it.
// It reports whether that could be done.
func (c *Anchor) readExamplesRow(t *feature.Template) bool {
	written := "|"
	for _, cell := range t.Cells {
		written += " " + strings.ReplaceAll(cell, "|", `\|`) + " |"
	}
	c.readWritten(feature.Quote{Lines: []string{written}})
	cells := rowCell.FindAllStringSubmatchIndex(c.Text, -1)
	if len(t.Columns) == 0 || len(cells) != 1+len(t.Columns) {
		return false
	}
	c.columns, c.quoteUnits = nil, nil
	for i, at := range cells[1:] {
		c.columns = append(c.columns, column{name: c.Render(t.Columns[i]), Range: page.Range{Start: at[2], End: at[3]}})
	}
	return true
}

// blockProblems says why a scenario lacks a block of the page that it needs.
func (r *Resolver) blockProblems(f *File, s *Binding) []model.Problem {
	c, problem := s.Anchor, model.Problem{Path: f.Path, Reason: "the scenario needs a code block of a page, and "}
	named := slices.IndexFunc(s.Steps, func(step model.Step) bool { return step.Argument("block") != "" })
	switch {
	case c.Rule.Block != nil:
		problem.Line = c.Rule.Block.Line
	case named >= 0:
		problem.Line = s.Steps[named].Line
	default:
		return nil
	}
	switch {
	case r.guide.Docs.FS == fs.FS(noFiles):
		problem.Kind, problem.Reason = model.NoDocsRoot, problem.Reason+"no docs root is given"
	case c.Link == nil:
		problem.Reason, problem.Detail = problem.Reason+"has no Docs: line", "add Docs: PAGE#SECTION"
	default:
		return lists.Filter(f.Problems, func(p model.Problem) bool {
			if p.Kind == model.UnreadablePage {
				return p.Path == c.Path
			}
			return p.Line == c.Link.Line || c.Rule.Block != nil && p.Line == c.Rule.Block.Line
		})
	}
	return []model.Problem{problem}
}

// definitionProblems lists the faults of the definitions that a scenario uses, which may have lost steps to them.
func (r *Resolver) definitionProblems(own *File, s *Binding) (problems []model.Problem) {
	for _, f := range including(slices.Clip(r.guide.Files), own) {
		for _, d := range lists.Filter(f.AllDefinitions(), s.uses) {
			problems = append(problems, lists.Filter(f.Problems, func(p model.Problem) bool {
				return p.Kind == model.SyntaxError || p.Path == d.Path && d.Lines.Holds(p.Line)
			})...)
		}
	}
	return problems
}
