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
	for _, f := range slices.Concat(lists.Map(run.Gaps, gapFinding), lists.Map(run.Problems, problemFinding), findings(run)) {
		if _, err := fmt.Fprintln(stdout, annotation(repo.place(f))); err != nil {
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

func gapFinding(gap model.Gap) finding {
	body := view.Join("\n", gap.Reason, strings.Join(gap.Failures, "\n"))
	return finding{warning: len(gap.Failures) == 0, title: "incomplete results", body: body}
}

func problemFinding(p model.Problem) finding {
	f := finding{source: p.Source, warning: p.Warning, title: "verify-docs", body: view.Join("\n", p.Reason, p.Details())}
	if f.path, f.line = view.OnPage(p); f.path != p.Path {
		f.body += "\nin " + view.Place(p.Path, p.Line)
	}
	return f
}

// level is the finding's severity, as GitHub names it.
func (f finding) level() string {
	if f.warning {
		return "warning"
	}
	return "error"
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
	return fmt.Sprintf("::%s %s::%s", f.level(), strings.Join(properties, ","), message)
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
	if f.source.Path != "" {
		f.path, f.line, f.words = f.source.Path, f.source.Line, nil
	}
	f.path = r.relative(f.path)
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
