package claims

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/renameio/v2"

	"verifydocs/internal/markdown"
)

// Edit is a quote or a Docs: line that Accept rewrote.
type Edit struct {
	Path     string
	Line     int      // of the first old line
	Old, New []string // whole lines, without their endings
}

// String gives the edit as its place, then the old and new lines as a diff has them.
func (e Edit) String() string {
	return fmt.Sprintf("%s:%d\n-%s\n+%s", e.Path, e.Line, strings.Join(e.Old, "\n-"), strings.Join(e.New, "\n+"))
}

// Accept rewrites quotes to the page's new wording, and Docs: lines to renamed headings,
// where the match is close and has no rival. Paths narrow it as they do Select. Text that
// another claim already quotes is taken only for a Rule that is named as FILE:LINE.
//
// Each file is replaced atomically, with all else kept byte for byte. A file that cannot
// be rewritten does not stop the others, so there may be both edits and an error.
// The guide does not change: load it again to see what is left.
func (g *Guide) Accept(paths []string) ([]Edit, error) {
	if g.features.Embedded {
		return nil, errors.New("the embedded guide cannot be changed; name your own with --docs and --features")
	}
	selected, err := g.selectClaims(paths)
	if err != nil {
		return nil, err
	}
	named := selection{}
	if withLines := filter(paths, fileAndLine.MatchString); len(withLines) > 0 {
		named, _ = g.selectClaims(withLines) // they matched above
	}
	var edits []Edit
	var errs []error
	for _, f := range g.files {
		fixes := filter(f.fixes, func(x *fix) bool {
			if x.claim == nil {
				return x.offered && (len(paths) == 0 || slices.ContainsFunc(x.link.claims, selected.has))
			}
			return x.offered && selected.has(x.claim) || x.lines != nil && named.has(x.claim)
		})
		if len(fixes) == 0 {
			continue
		}
		made, err := f.rewrite(fixes)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s was not changed: %w", f.path, err))
		}
		edits = append(edits, made...)
	}
	return edits, errors.Join(errs...)
}

func (f *feature) rewrite(fixes []*fix) ([]Edit, error) {
	// Replacing a symbolic link would cut it from its target.
	file, err := filepath.EvalSymlinks(filepath.FromSlash(f.path))
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(file)
	switch {
	case err != nil:
		return nil, err
	case markdown.Decode(content) != f.source:
		return nil, errors.New("it was edited after it was checked")
	case !utf8.Valid(content):
		return nil, errors.New("it is not UTF-8")
	}
	lines := strings.SplitAfter(string(content), "\n")
	var edits []Edit
	for _, x := range fixes {
		edit := x.apply(lines)
		edit.Path = f.path
		edits = append(edits, edit)
	}
	slices.SortFunc(edits, func(a, b Edit) int { return a.Line - b.Line })
	// The mode is only a fallback: WriteFile keeps that of the file it replaces.
	if err := renameio.WriteFile(file, []byte(strings.Join(lines, "")), 0o644, renameio.WithTempDir(filepath.Dir(file))); err != nil {
		return nil, err
	}
	return edits, nil
}

// apply puts the new text in the slot of the first old line and empties the others,
// so that line numbers hold for the next fix, and comments between the lines stay.
func (x *fix) apply(lines []string) Edit {
	at, label, texts := []int{x.link.line}, docsLabel, []string{x.link.page.target(x.link.section)}
	if x.claim != nil {
		at, label, texts = x.claim.quote.at, quoteLabel, x.lines
	}
	ending := func(line int) string { return lines[line-1][len(strings.TrimRight(lines[line-1], "\r\n")):] }
	// The last line of a file may have no ending, but the first has one.
	between, last := cmp.Or(ending(at[0]), ending(1)), ending(at[len(at)-1])
	indent, _, _ := strings.Cut(lines[at[0]-1], label)

	edit := Edit{Line: at[0]}
	for _, line := range at {
		edit.Old = append(edit.Old, strings.TrimRight(lines[line-1], "\r\n"))
		lines[line-1] = ""
	}
	for _, text := range texts {
		edit.New = append(edit.New, indent+label+" "+text)
	}
	if contiguous := at[len(at)-1]-at[0] < len(at); !contiguous {
		last = between
	}
	lines[at[0]-1] = strings.Join(edit.New, between) + last
	return edit
}
