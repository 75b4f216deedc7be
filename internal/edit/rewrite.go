package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/page"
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
var ErrEdited = errors.New("it was edited after it was checked")

// lockPatience is how long to wait for another process to finish with a directory.
const lockPatience = 30 * time.Second

// lock keeps other processes from rewriting the features in a directory. A lock on a feature itself would not
// outlast its replacement, and a lock file would be left among the user's.
func lock(dir string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	held := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if _, err := held.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another process keeps its directory locked")
	} else if err != nil {
		return nil, fmt.Errorf("its directory cannot be locked: %w", err)
	}
	return held, nil
}

func rewrite(f *claims.File, changes []replacement) ([]Edit, error) {
	// Replacing a symbolic link would cut it from its target.
	file, err := filepath.EvalSymlinks(filepath.FromSlash(f.Path))
	if err != nil {
		return nil, err
	}
	held, err := lock(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	defer held.Close()
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	switch text, err := page.Decode(content); {
	case err != nil || text != f.Source:
		return nil, ErrEdited
	case !utf8.Valid(content):
		return nil, errors.New("it is not UTF-8")
	}
	lines := page.Lines(string(content))
	var edits []Edit
	for _, r := range changes {
		edit := r.apply(lines)
		edit.Path = f.Path
		edits = append(edits, edit)
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Line - b.Line })
	// The mode is only a fallback: WriteFile keeps that of the file it replaces.
	err = renameio.WriteFile(file, []byte(strings.Join(lines, "")), 0o644, renameio.WithTempDir(filepath.Dir(file)))
	if err != nil {
		return nil, err
	}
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
