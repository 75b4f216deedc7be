package rewrite

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"verifydocs/internal/page"
)

// ErrEdited says that a file has changed on disk since it was read.
var ErrEdited = errors.New("it was edited after it was checked")

// Save replaces a file whole or not at all, provided that it still decodes to the known text. The file keeps its
// encoding and its mode.
func Save(path, known string, lines []Line) error {
	// Replacing a symbolic link would cut it from its target.
	file, err := filepath.EvalSymlinks(filepath.FromSlash(path))
	if err != nil {
		return err
	}
	held, err := lock(filepath.Dir(file))
	if err != nil {
		return err
	}
	defer held.Close()
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if text, err := page.Decode(content); err != nil || text != known {
		return ErrEdited
	}
	codec := encodingOf(content)
	text, _ := codec.NewDecoder().Bytes(content) // an invalid byte fails the round trip below
	if same, _ := codec.NewEncoder().Bytes(text); !bytes.Equal(same, content) {
		return errors.New("it has bytes that are no text in its encoding")
	}
	content, err = codec.NewEncoder().Bytes([]byte(WithEndings(lines, string(text))))
	if err != nil {
		return err
	}
	// The mode is only a fallback: WriteFile keeps that of the file it replaces.
	return renameio.WriteFile(file, content, 0o644, renameio.WithTempDir(filepath.Dir(file)))
}

// WithEndings ends each new line as the one that it comes from does in the saved text. If that text has no final line
// break, neither does the new.
func WithEndings(lines []Line, saved string) string {
	old := page.Lines(saved)
	ending := func(line string) string { return line[len(strings.TrimRight(line, "\r\n")):] }
	var out strings.Builder
	for i, l := range lines {
		out.WriteString(l.Text)
		if i < len(lines)-1 || old[len(old)-1] == "" {
			out.WriteString(cmp.Or(ending(old[l.From-1]), ending(old[0])))
		}
	}
	return out.String()
}

// encodingOf tells a file's encoding by its byte order mark.
func encodingOf(content []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(content, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	}
	return unicode.UTF8
}

// lockTimeout is how long to wait for another process to finish with a directory.
const lockTimeout = 30 * time.Second

// lock keeps other processes from rewriting the files in a directory. A lock on a file itself would not
// outlast its replacement, and a lock file would be left among the user's.
func lock(dir string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	held := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if _, err := held.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another process keeps its directory locked")
	} else if err != nil {
		return nil, fmt.Errorf("its directory cannot be locked: %w", err)
	}
	return held, nil
}
