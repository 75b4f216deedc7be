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

// Edit is some lines of a feature that Accept rewrote.
type Edit struct {
	Path     string
	Line     int      // of the first old line
	Old, New []string // whole lines, without their endings
	// Notes say what its reader should look at.
	Notes []string
}

// String gives the edit as its place, then the old and new lines as a diff has them, and its notes.
func (e Edit) String() string {
	diff := strings.Join(append([]string{fmt.Sprintf("%s:%d", e.Path, e.Line)}, e.Old...), "\n-")
	diff = strings.Join(append([]string{diff}, e.New...), "\n+")
	return strings.Join(append([]string{diff}, e.Notes...), "\nnote: ")
}

// replacement is new texts for some lines of a feature.
type replacement struct {
	at []int
	// label goes before each text, after the indentation of the first old line. With no label, the texts are whole lines.
	label        string
	texts, notes []string
	// above adds one line above a quote's first, and replaces none.
	above bool
}

// replaceLines gives the replacements that turn some lines into others. With as many of each, that is one for each line.
func replaceLines(source []string, old feature.Lines, texts []string) (changes []replacement) {
	whole := replacement{texts: texts}
	for line := old.First; line <= old.Last; line++ {
		whole.at = append(whole.at, line)
	}
	if len(whole.at) != len(texts) {
		return []replacement{whole}
	}
	for i, line := range whole.at {
		if source[line-1] != texts[i] {
			changes = append(changes, replacement{at: []int{line}, texts: texts[i : i+1]})
		}
	}
	return changes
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
		if label != "" {
			text = indent + label + " " + text
		}
		edit.New = append(edit.New, text)
	}
	if contiguous := at[len(at)-1]-at[0] < len(at); !contiguous {
		last = between
	}
	lines[at[0]-1] = strings.Join(edit.New, between) + last
	edit.trim()
	return edit
}

// trim leaves out the lines at either end that stay as they are.
func (e *Edit) trim() {
	for min(len(e.Old), len(e.New)) > 0 && e.Old[0] == e.New[0] {
		e.Line, e.Old, e.New = e.Line+1, e.Old[1:], e.New[1:]
	}
	for min(len(e.Old), len(e.New)) > 0 && e.Old[len(e.Old)-1] == e.New[len(e.New)-1] {
		e.Old, e.New = e.Old[:len(e.Old)-1], e.New[:len(e.New)-1]
	}
}
