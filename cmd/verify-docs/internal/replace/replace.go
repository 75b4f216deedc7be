// Package replace rewrites a user's text file whole or not at all, in the encoding and with the mode that it has.
package replace

import (
	"bytes"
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

// File replaces a file by what change makes of its lines, provided that it still decodes to the text known.
// Each line has its own ending, and the first has no byte order mark.
func File(path, known string, change func(lines []string) []string) error {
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
	text, _ := codec.NewDecoder().Bytes(content) // what cannot be decoded does not come back the same
	if same, _ := codec.NewEncoder().Bytes(text); !bytes.Equal(same, content) {
		return errors.New("it has bytes that are no text in its encoding")
	}
	content, err = codec.NewEncoder().Bytes([]byte(strings.Join(change(page.Lines(string(text))), "")))
	if err != nil {
		return err
	}
	// The mode is only a fallback: WriteFile keeps that of the file it replaces.
	return renameio.WriteFile(file, content, 0o644, renameio.WithTempDir(filepath.Dir(file)))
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

// lockPatience is how long to wait for another process to finish with a directory.
const lockPatience = 30 * time.Second

// lock keeps other processes from rewriting the files in a directory. A lock on a file itself would not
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
