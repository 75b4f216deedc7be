package report

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// annotationLimit is the number of characters that the runner keeps of a message.
const annotationLimit = 4096

// GitHub prints an annotation for each problem and failure, on the page's own
// line, and appends a summary to the job's. Outside GitHub Actions it does nothing.
func GitHub(stdout io.Writer, run *model.Result, getenv func(string) string) error {
	if getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	repo := repository{workspace: getenv("GITHUB_WORKSPACE")}
	for _, f := range annotated(run) {
		head, differs := run.Head[f.inSource().path]
		if f = repo.place(f); differs {
			f = f.on(head)
		}
		if _, err := fmt.Fprintln(stdout, annotation(f)); err != nil {
			return fmt.Errorf("cannot write annotations: %w", err)
		}
	}
	if path := getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if err := appendSummary(path, run, repo); err != nil {
			return fmt.Errorf("cannot write the job summary %s: %w", path, err)
		}
	}
	return nil
}

// annotated lists what a run has to say on GitHub. It is silent about the problems that the base has too.
func annotated(run *model.Result) []finding {
	problems := lists.Map(lists.Filter(run.Problems, isNew), problemFinding)
	rewordings := lists.Map(lists.Filter(run.Claims, isReworded), rewordedFinding)
	return slices.Concat(lists.Map(run.Gaps, gapFinding), oncePerLine(problems), findings(run), oncePerLine(rewordings))
}

func isNew(p model.Problem) bool { return !p.Inherited }

// AnnotatedPaths lists the files that a run would annotate.
func AnnotatedPaths(run *model.Result) []string {
	paths := lists.Map(annotated(run), func(f finding) string { return f.inSource().path })
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// oncePerLine joins the findings of one level that are on one line, as long as they fit in an annotation. One edit to a
// sentence can trouble several Rules.
func oncePerLine(all []finding) (joined []finding) {
	place := func(f finding) string { return fmt.Sprint(f.inSource().place(), f.level) }
	for _, group := range lists.Groups(all, place) {
		joined = append(joined, group[0])
		for _, f := range group[1:] {
			if last := &joined[len(joined)-1]; len(last.body)+len(f.body) < annotationLimit-2 {
				last.body += "\n\n" + f.body
			} else {
				joined = append(joined, f)
			}
		}
	}
	return joined
}

func gapFinding(gap model.Gap) finding {
	f := finding{level: model.Error, title: "incomplete results"}
	if f.body = view.Join("\n", gap.Reason, strings.Join(gap.Details(), "\n")); len(gap.Failures) == 0 {
		f.level = model.Warning
	}
	return f
}

func problemFinding(p model.Problem) finding {
	f := finding{source: p.Source, level: p.Level(), title: "verify-docs"}
	// The advice may be lines to paste, so it is the detail that gives way to the limit.
	room := max(annotationLimit/8, annotationLimit*7/8-len(p.Reason)-len(p.Advice))
	f.body = view.Join("\n", p.Reason, suggest.Clip(p.Detail, room), p.Advice)
	if f.path, f.line = view.OnPage(p); f.path != p.Path {
		f.body += "\nin " + view.Place(p.Path, p.Line)
	}
	return f
}

// rewordedFinding gives the reviewer both wordings. Of long ones it gives the part from just before their first change.
func rewordedFinding(c *model.Claim) finding {
	const room = annotationLimit / 3
	same := quote.Changes(c.Reworded.Before, c.Quote)[0]
	clip := func(text string) string {
		if same.Removed+same.Added == "" && len(same.Kept) > room/2 {
			text = "…" + text[1+strings.LastIndex(same.Kept[:len(same.Kept)-room/4], " "):]
		}
		return suggest.Clip(text, room)
	}
	f := newFinding(c, "reworded", "")
	f.level, f.body = model.Notice, "The words changed, and their scenarios did not. Check that those still prove them.\n"+
		fields("before", clip(c.Reworded.Before), "after", clip(c.Quote), "rule", view.Place(c.File, c.RuleLine),
			"diff", c.Reworded.Diff)
	return f
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func annotation(f finding) string {
	var properties []string
	if f.path != "" {
		properties = append(properties, "file="+escapeProperty.Replace(view.Visible(f.path)))
		if f.line > 0 {
			properties = append(properties, fmt.Sprintf("line=%d", f.line))
		}
		// GitHub takes columns only for an annotation on one line.
		if w := f.words; w != nil && w.EndLine == w.Line {
			properties = append(properties, fmt.Sprintf("col=%d,endColumn=%d", w.Column, w.EndColumn))
		} else if w != nil {
			properties = append(properties, fmt.Sprintf("endLine=%d", w.EndLine))
		}
	}
	properties = append(properties, "title="+escapeProperty.Replace(Plain(f.title)))
	message := escapeMessage.Replace(suggest.Clip(Plain(f.body), annotationLimit))
	return fmt.Sprintf("::%s %s::%s", f.level, strings.Join(properties, ","), message)
}

// repository turns the paths in results into those that GitHub knows files by.
type repository struct {
	workspace string
}

// place moves a finding to the file that the writer edits. For a built page that is its source, if known.
func (r repository) place(f finding) finding {
	if f.words != nil { // the title then says what is wrong, and the job's log shows only the body
		f.body = f.title + "\n" + f.body
	}
	f = f.inSource()
	f.path = r.relative(f.path)
	return f
}

func (f finding) inSource() finding {
	if f.source.Path != "" {
		f.path, f.line, f.words = f.source.Path, f.source.Line, nil
	}
	return f
}

// on moves a finding from the merge commit, which was checked, to the head commit, on which GitHub shows it.
func (f finding) on(head model.HeadFile) finding {
	if f.path = head.Path; f.line == 0 {
		return f
	}
	line, exact := head.Line(f.line)
	if f.words != nil && exact {
		words := *f.words
		words.Line = line
		words.EndLine, _ = head.Line(words.EndLine)
		f.words = &words
	} else {
		f.words = nil
	}
	f.line = line
	return f
}

// relative gives path from the root of its git repository, which may be checked
// out below the workspace, or else from the workspace. Other paths stay as they are.
func (r repository) relative(path string) string {
	if path == "" {
		return ""
	}
	file, workspace := resolve(path), ""
	if r.workspace != "" {
		workspace = resolve(r.workspace)
	}
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == workspace {
			if rel, err := filepath.Rel(dir, file); err == nil {
				return filepath.ToSlash(rel)
			}
		}
		if dir == filepath.Dir(dir) {
			return filepath.ToSlash(path)
		}
	}
}
