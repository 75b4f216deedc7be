// Package source reads the files under a docs or features root, and maps a user's paths to them.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"verifydocs/internal/memo"
)

// MaxFileSize is the size in bytes of the largest page or feature that is read.
const MaxFileSize = 10_000_000

// SiteManifest is the file in which a site of ours lists the files that it may later replace or delete.
const SiteManifest = ".verify-docs-site"

// The reasons why a name has no file. Each reads as the end of a sentence about it.
var (
	ErrMissing    = errors.New("does not exist")
	ErrLeavesRoot = errors.New("leaves the docs root")
)

// Tree is a tree of pages or features.
type Tree struct {
	FS fs.FS
	// Dir is the tree's directory as the user named it. Printed paths start with it.
	Dir string
	// Embedded is true for the guide inside the binary, which has no directory on disk.
	Embedded bool
}

// Path gives the printed path of a file under the root.
func (s Tree) Path(name string) string {
	return path.Join(filepath.ToSlash(s.Dir), name)
}

// Read gives a file's bytes. An error reads as the end of a sentence about the file.
func (s Tree) Read(name string) ([]byte, error) {
	// Opening a named pipe would block, so the check comes first.
	info, err := fs.Stat(s.FS, name)
	if err != nil {
		return nil, s.Explain(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("is not a regular file")
	}
	return s.ReadRegular(name)
}

// ReadRegular is Read for a file that is known to be a regular one.
func (s Tree) ReadRegular(name string) ([]byte, error) {
	file, err := s.FS.Open(name)
	if err != nil {
		return nil, s.Explain(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, s.Explain(err)
	}
	if info.Size() > MaxFileSize {
		return nil, fmt.Errorf("is over the limit of 10 MB, at %d bytes", info.Size())
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, s.Explain(err)
	}
	return content, nil
}

// ReadText reads text in UTF-8 or, with a byte order mark, in UTF-16. An error reads as the end of a sentence about it.
func ReadText(from io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(from, encodings.BOMOverride(transform.Nop)), MaxFileSize+1))
	switch {
	case err != nil:
		return "", Tree{}.Explain(err)
	case len(text) > MaxFileSize:
		return "", errors.New("is over the limit of 10 MB")
	}
	return string(text), nil
}

// Explain words an error of the file system as the end of a sentence about the file.
func (s Tree) Explain(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return ErrMissing
	case strings.Contains(err.Error(), "escapes"): // os.Root does not export this error
		return fmt.Errorf("is behind a symbolic link that is absolute or leaves %s", s.Path("."))
	}
	return fmt.Errorf("cannot be read: %w", err)
}

// Walk visits the files under the root, apart from hidden ones and node_modules.
func (s Tree) Walk(visit func(name string, entry fs.DirEntry, err error)) {
	// The callback returns no error but SkipDir, so neither does WalkDir.
	_ = fs.WalkDir(s.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		skip := err == nil && name != "." && skipped(entry.Name())
		if skip && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !skip && !entry.IsDir() {
			visit(name, entry, err)
		}
		return nil
	})
}

func skipped(base string) bool { return strings.HasPrefix(base, ".") || base == "node_modules" }

// Walks reports whether Walk visits what a symbolic link leads to, under the target's own name.
func (s Tree) Walks(link string) bool {
	root, rootErr := RealPath(s.Dir)
	target, targetErr := RealPath(s.Path(link))
	name, inside := Under(root, target)
	return rootErr == nil && targetErr == nil && inside &&
		(name == "." || !slices.ContainsFunc(strings.Split(name, "/"), skipped))
}

// Head gives the first bytes of a regular file, or nothing if it is none or cannot be read.
func (s Tree) Head(name string, size int64) []byte {
	if info, err := fs.Stat(s.FS, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := s.FS.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}

// Speller gives a function that spells a name as the tree does, where an accent may be stored with its letter or apart.
// That lists each directory only once, and is safe for concurrent use.
func (s Tree) Speller() func(name string) string {
	spellingsIn := memo.Of(math.MaxInt, func(dir string) map[string][]string {
		entries, _ := fs.ReadDir(s.FS, dir)
		spellings := map[string][]string{}
		for _, e := range entries {
			composed := norm.NFC.String(e.Name())
			spellings[composed] = append(spellings[composed], e.Name())
		}
		return spellings
	})
	return func(name string) string {
		if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
			return name
		}
		stored := "."
		for part := range strings.SplitSeq(name, "/") {
			if alike := spellingsIn(stored)[norm.NFC.String(part)]; alike != nil && !slices.Contains(alike, part) {
				part = alike[0]
			}
			stored = path.Join(stored, part)
		}
		return stored
	}
}

// Stored gives one name as the tree spells it.
func (s Tree) Stored(name string) string { return s.Speller()(name) }

// Names gives what a user's path may mean under the root: first as a path from the
// working directory, then as one from the root. A directory above the root means all of it.
func (s Tree) Names(userPath string) []string {
	var names []string
	for _, resolve := range []func(string) (string, error){filepath.Abs, RealPath} {
		root, rootErr := resolve(s.Dir)
		target, targetErr := resolve(userPath)
		if rootErr != nil || targetErr != nil {
			continue
		}
		if name, ok := Under(root, target); ok {
			names = append(names, name)
		} else if _, above := Under(target, root); above {
			names = append(names, ".")
		}
	}
	if filepath.IsLocal(userPath) {
		names = append(names, path.Clean(filepath.ToSlash(userPath)))
	}
	for i, name := range names {
		names[i] = s.Stored(name)
	}
	return slices.Compact(names)
}

// RealPath gives a file's absolute path without symbolic links.
func RealPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Under gives the slash-separated name of target within dir, if it is there.
func Under(dir, target string) (string, bool) {
	name, err := filepath.Rel(dir, target)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// Within reports whether target is dir, or lies under it.
func Within(dir, target string) bool {
	_, under := Under(dir, target)
	return under
}
