package claims

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// MaxFileSize is the size in bytes of the largest page or feature that is read.
const MaxFileSize = 10_000_000

var (
	errMissing    = errors.New("does not exist")
	errLeavesRoot = errors.New("leaves the docs root")
)

// path gives the printed path of a file under the root.
func (s Source) path(name string) string {
	return path.Join(filepath.ToSlash(s.Dir), name)
}

// read gives a file's bytes. An error reads as the end of a sentence about the file.
func (s Source) read(name string) ([]byte, error) {
	// Opening a named pipe would block, so the check comes first.
	info, err := fs.Stat(s.FS, name)
	if err != nil {
		return nil, s.explain(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("is not a regular file")
	}
	return s.readRegular(name)
}

// readRegular is read for a file that is known to be a regular one.
func (s Source) readRegular(name string) ([]byte, error) {
	file, err := s.FS.Open(name)
	if err != nil {
		return nil, s.explain(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, s.explain(err)
	}
	if info.Size() > MaxFileSize {
		return nil, fmt.Errorf("is over the limit of 10 MB, at %d bytes", info.Size())
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, s.explain(err)
	}
	return content, nil
}

func (s Source) explain(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errMissing
	case strings.Contains(err.Error(), "escapes"): // os.Root does not export this error
		return fmt.Errorf("is behind a symbolic link that is absolute or leaves %s", s.path("."))
	}
	return fmt.Errorf("cannot be read: %w", err)
}

// walk visits the files under the root, apart from hidden ones and node_modules.
func (s Source) walk(visit func(name string, entry fs.DirEntry, err error)) {
	// The callback returns no error but SkipDir, so neither does WalkDir.
	_ = fs.WalkDir(s.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		skip := err == nil && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules")
		if skip && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !skip && !entry.IsDir() {
			visit(name, entry, err)
		}
		return nil
	})
}

// names gives what a user's path may mean under the root: first as a path from the
// working directory, then as one from the root. A directory above the root means all of it.
func (s Source) names(userPath string) []string {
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
