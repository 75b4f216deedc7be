package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/replace"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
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

// replaceLines gives the replacement that turns some lines into others, or none if they are the same.
func replaceLines(source []string, old feature.Lines, texts []string) []replacement {
	if slices.Equal(source[old.First-1:old.Last], texts) {
		return nil
	}
	change := replacement{texts: texts}
	for line := old.First; line <= old.Last; line++ {
		change.at = append(change.at, line)
	}
	return []replacement{change}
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

// apply changes the text in the slots of the old lines, and adds no slot, so that line numbers hold for the next
// replacement. Comments between the lines stay.
func (r replacement) apply(lines []string) Edit {
	edit := Edit{Line: r.at[0], Notes: r.notes}
	for _, text := range r.texts {
		if r.label != "" {
			text = feature.Indent(lines[r.at[0]-1]) + r.label + " " + text
		}
		edit.New = append(edit.New, text)
	}
	var endings []string
	for _, line := range r.at {
		text := strings.TrimRight(lines[line-1], "\r\n")
		edit.Old, endings = append(edit.Old, text), append(endings, lines[line-1][len(text):])
	}
	// The last line of a file may have no ending, but the first has one.
	between := cmp.Or(endings[0], lines[0][len(strings.TrimRight(lines[0], "\r\n")):])
	if r.above {
		lines[r.at[0]-1] = edit.New[0] + between + lines[r.at[0]-1]
		return Edit{Line: r.at[0], New: edit.New}
	}
	// Each slot takes one new line, and the last that is needed takes the rest.
	last := min(len(r.at), len(edit.New)) - 1
	for i, line := range r.at {
		switch {
		case i < last:
			lines[line-1] = edit.New[i] + endings[i]
		case i > last:
			lines[line-1] = ""
		case r.at[len(r.at)-1]-line == len(r.at)-1-i: // no comment follows, so this may now be the file's last line
			lines[line-1] = strings.Join(edit.New[i:], between) + endings[len(r.at)-1]
		default:
			lines[line-1] = strings.Join(edit.New[i:], between) + between
		}
	}
	return edit.trimmed(r.at)
}

// trimmed leaves out the lines at either end that stay as they are. It takes the numbers of the old lines.
func (e Edit) trimmed(at []int) Edit {
	for min(len(e.Old), len(e.New)) > 0 && e.Old[0] == e.New[0] {
		e.Line, e.Old, e.New, at = e.Line+1, e.Old[1:], e.New[1:], at[1:]
		if len(at) > 0 {
			e.Line = at[0]
		}
	}
	for min(len(e.Old), len(e.New)) > 0 && e.Old[len(e.Old)-1] == e.New[len(e.New)-1] {
		e.Old, e.New = e.Old[:len(e.Old)-1], e.New[:len(e.New)-1]
	}
	return e
}
