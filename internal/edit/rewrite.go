package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/replace"
)

// Edit is a quote or a Docs: line that Accept rewrote.
type Edit struct {
	Path     string
	Line     int      // of the first old line
	Old, New []string // whole lines, without their endings
	// Notes name each mark that was dropped.
	Notes []string
}

// String gives the edit as its place, then the old and new lines as a diff has them, and its notes.
func (e Edit) String() string {
	diff := strings.Join(append([]string{fmt.Sprintf("%s:%d", e.Path, e.Line)}, e.Old...), "\n-") +
		"\n+" + strings.Join(e.New, "\n+")
	return strings.Join(append([]string{diff}, e.Notes...), "\nnote: ")
}

// replacement is new texts for the lines of a feature that have some label.
type replacement struct {
	at           []int
	label        string
	texts, notes []string
	// above adds one line above a quote's first, and replaces none.
	above bool
}

// ErrEdited says that a feature has changed on disk since its guide was loaded.
var ErrEdited = replace.ErrEdited

func rewrite(f *claims.File, changes []replacement) ([]Edit, error) {
	var edits []Edit
	err := replace.File(f.Path, f.Source, func(lines []string) []string {
		for _, r := range changes {
			edit := r.apply(lines)
			edit.Path = f.Path
			edits = append(edits, edit)
		}
		return lines
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Line - b.Line })
	return edits, nil
}

// apply puts the new text in the slot of the first old line and empties the others,
// so that line numbers hold for the next replacement, and comments between the lines stay.
func (r replacement) apply(lines []string) Edit {
	at, label := r.at, r.label
	ending := func(line int) string { return lines[line-1][len(strings.TrimRight(lines[line-1], "\r\n")):] }
	// The last line of a file may have no ending, but the first has one.
	between, last := cmp.Or(ending(at[0]), ending(1)), ending(at[len(at)-1])
	indent := feature.Indent(lines[at[0]-1])
	if r.above {
		added := indent + label + " " + r.texts[0]
		lines[at[0]-1] = added + between + lines[at[0]-1]
		return Edit{Line: at[0], New: []string{added}}
	}

	edit := Edit{Line: at[0], Notes: r.notes}
	for _, line := range at {
		edit.Old = append(edit.Old, strings.TrimRight(lines[line-1], "\r\n"))
		lines[line-1] = ""
	}
	for _, text := range r.texts {
		edit.New = append(edit.New, indent+label+" "+text)
	}
	if contiguous := at[len(at)-1]-at[0] < len(at); !contiguous {
		last = between
	}
	lines[at[0]-1] = strings.Join(edit.New, between) + last
	return edit
}
