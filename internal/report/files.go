package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

// tempPattern names the files and directories that exist only while an output is written.
const tempPattern = ".verify-docs-tmp-*"

func checkFile(path string) error {
	if isStream(path) {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir() || strings.HasSuffix(path, "/"):
		return errors.New("it is a directory; name a file")
	case err == nil:
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cause(err)
		}
		file.Close()
	case !absent(err):
		return cause(err)
	}
	return checkDir(filepath.Dir(resolve(path)))
}

// checkDir tries to create a file in dir, or in the nearest directory above it that exists.
func checkDir(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case absent(err) && dir != filepath.Dir(dir):
		return checkDir(filepath.Dir(dir))
	case err != nil:
		return cause(err)
	case !info.IsDir():
		return fmt.Errorf("%s is not a directory", dir)
	}
	probe, err := os.CreateTemp(dir, tempPattern)
	if err != nil {
		return fmt.Errorf("cannot create files in %s: %w", dir, cause(err))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// writeFile replaces a file atomically, through any symbolic link to it.
func writeFile(path string, data []byte) error {
	if isStream(path) {
		return appendFile(path, data)
	}
	path = resolve(path)
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return cause(renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(dir)))
}

func appendFile(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return cause(err)
	}
	_, err = file.Write(data)
	return cause(errors.Join(err, file.Close()))
}

// isStream reports whether path is a device, a pipe or an open descriptor, which a rename must not replace.
func isStream(path string) bool {
	if path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe) != 0
}

// resolve makes a path absolute and follows its symbolic links, even one to a file that is still to come.
func resolve(path string) string { return follow(path, 8) }

// follow is resolve for at most so many links that lead to nothing, since they may form a loop.
func follow(path string, links int) string {
	if wd, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = wd + string(filepath.Separator) + path // Join would take link/.. for nothing
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	parent, name := filepath.Split(strings.TrimRight(path, string(filepath.Separator)))
	if parent == "" {
		return path
	}
	parent = follow(parent, links)
	path = filepath.Join(parent, name)
	target, err := os.Readlink(path)
	if err != nil || links == 0 {
		return path
	}
	if !filepath.IsAbs(target) {
		target = parent + string(filepath.Separator) + target
	}
	return follow(target, links-1)
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// cause strips the operation and path from an error whose caller names the path itself.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
