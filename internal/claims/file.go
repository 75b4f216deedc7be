package claims

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/shell"
)

// File is a feature, resolved against its pages.
type File struct {
	*feature.File
	Name    string // under the features root
	Anchors []*Anchor
	Links   []*Link
	// Fixes would follow the changes to its pages.
	Fixes         []*Fix
	StaleExamples []StaleExamples
	// StaleUnbound are the lines of its Unbound: lines that excuse nothing.
	StaleUnbound []int
	// Outdated is true of a feature that needs verify-docs upgrade. Its claims have no scenarios.
	Outdated bool

	guide   *Guide
	regular bool // as its directory lists it
	// unclear has the Rules with a fault that would make any word on their ties a guess.
	unclear map[*feature.Rule]bool
}

// Link is a Docs: line, and the claims that it places.
type Link struct {
	Line    int
	Anchors []*Anchor
	Page    *Doc // nil if it cannot be read
	// Section is the one named or, when its heading is gone, the one that it seems to have become.
	Section int

	name, id string
	exact    bool // the heading is there under this id
	problem  *int // of its page being gone, as an index into the file's
}

// read reads the feature's text and the steps that it defines, or reports why it cannot.
func (f *File) read() {
	read := f.guide.Features.Read
	if f.regular {
		read = f.guide.Features.ReadRegular
	}
	if content, err := read(f.Name); err != nil {
		f.Fault(1, "feature "+err.Error(), "")
	} else if f.decode(content) {
		f.Definitions = feature.Define(f.Path, f.Source)
	}
}

// decode gives the feature its text, or reports why it cannot.
func (f *File) decode(content []byte) (ok bool) {
	var err error
	f.Source, err = page.Decode(content)
	if refusal, refused := errors.AsType[*page.Refusal](err); refused {
		f.Fault(refusal.Line, refusal.Reason, "")
	}
	return err == nil
}

// load parses the feature, finds its claims on their pages, and binds their scenarios.
func (f *File) load(own *feature.Own) {
	f.File, f.unclear = feature.Parse(f.Path, f.Source, f.guide.Book, own), map[*feature.Rule]bool{}
	links := map[*feature.Label]*Link{}
	for _, label := range f.File.Links {
		name, id := SplitTarget(label.Text)
		if name != "" {
			name = path.Clean(name)
		}
		links[label] = &Link{Line: label.Line, name: name, id: id}
		f.Links = append(f.Links, links[label])
	}
	for _, rule := range f.Rules {
		f.Anchors = append(f.Anchors, f.newAnchor(rule, links[rule.Link]))
	}
	for _, link := range f.Links {
		f.resolve(link)
	}
	var byRule [][]*Anchor
	for _, c := range f.Anchors {
		byRule = append(byRule, c.expandTable())
	}
	f.Anchors = slices.Concat(byRule...)
	for _, c := range f.Anchors {
		c.readText()
	}
	if line := f.outdatedLine(); line > 0 {
		f.refuseOutdated(line)
		return
	}
	for _, anchors := range byRule {
		f.bindRule(anchors)
	}
}

// Reread gives what the feature would be with another text, among the same pages and features.
func (f *File) Reread(source string) *File {
	other := &File{File: &feature.File{Path: f.Path, Source: source}, Name: f.Name, guide: f.guide}
	own := f.guide.own
	if defined := feature.Define(f.Path, source); len(defined)+len(f.Definitions) > 0 {
		elsewhere := lists.Filter(own.All(), func(d *feature.Definition) bool { return d.Path != f.Path })
		own = feature.NewOwn(append(elsewhere, defined...))
	}
	other.load(own)
	return other
}

// faultOnPage reports a fault in a feature that has its cause on a line of a page.
func (f *File) faultOnPage(line int, p *Doc, pageLine int, reason, detail string) *model.Problem {
	problem := f.Fault(line, reason, detail)
	problem.PagePath, problem.PageLine = p.Path, pageLine
	return problem
}

// resolve finds a link's section, and each of its claims there.
func (f *File) resolve(link *Link) {
	if link.name == "" {
		f.Fault(link.Line, "Docs: line names no page", "write it as Docs: PAGE#SECTION")
		return
	}
	p, err := f.guide.library.named(link.name)
	if refusal, refused := errors.AsType[*page.Refusal](err); refused {
		problem := f.Fault(refusal.Line, refusal.Reason, "")
		problem.Kind, problem.Path = model.UnreadablePage, f.guide.Docs.Path(link.name)
		return
	}
	if err != nil && !f.missingPage(link, err) {
		return
	}
	if err == nil {
		link.Page = p
		link.Section, link.exact = p.FindSection(link.id)
	}
	found := err != nil || link.exact || f.missingHeading(link)
	if link.exact && link.isEmptied() {
		f.emptiedSection(link)
	}
	for _, c := range link.Anchors {
		c.Page, c.Path = link.Page.Name, link.Page.Path // the file may spell the name otherwise
		if found {
			c.locate()
		}
	}
}

var (
	meansLine = regexp.MustCompile(`^\s*Means:\s*<`)
	mark      = regexp.MustCompile(`\]\(<[^<>]+>\)`)
	loneName  = regexp.MustCompile(`^\s*\|\s*<[^<>|]+>\s*\|\s*$`)
)

// refuseOutdated makes it a feature's only fault that it needs verify-docs upgrade.
func (f *File) refuseOutdated(line int) {
	f.Problems, f.Fixes, f.Outdated = nil, nil, true
	for _, link := range f.Links {
		link.problem = nil
	}
	for _, rule := range f.Rules {
		rule.Unsound = true
	}
	upgrade := shell.Command{Verb: "upgrade"}
	problem := f.Fault(line, "this feature is in the older form with marks: run "+upgrade.String(), "")
	problem.Kind, problem.Command = model.OutdatedFeature, upgrade
}

// outdatedLine finds a line that only features with marks have, or gives 0.
func (f *File) outdatedLine() int {
	for i, text := range strings.Split(f.Source, "\n") {
		if !strings.Contains(text, "<") {
			continue
		}
		refused := func(p model.Problem) bool { return p.Line == i+1 }
		if meansLine.MatchString(text) || loneName.MatchString(text) && slices.ContainsFunc(f.Problems, refused) {
			return i + 1
		}
	}
	for _, c := range f.Anchors {
		for i, text := range c.Rule.Quote.Lines {
			// A link may be written so too, and then the page has it.
			isMark := func(found string) bool { return !strings.Contains(c.finder().Source, found) }
			if slices.ContainsFunc(mark.FindAllString(text, -1), isMark) {
				return c.Rule.Quote.At[i]
			}
		}
		for _, column := range c.columns {
			takesFromPage := func(t *feature.Template) bool {
				return t.Uses(column.name) && !slices.Contains(t.Columns, column.name)
			}
			if slices.ContainsFunc(c.Rule.Templates, takesFromPage) && !slices.ContainsFunc(c.Rule.Templates, c.takesColumn) {
				return c.Rule.Table.Line
			}
		}
	}
	return 0
}
