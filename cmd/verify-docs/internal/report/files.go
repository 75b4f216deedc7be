package report

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"verifydocs/internal/model"
)

// tempPattern names the files and directories that exist only while an output is written.
const tempPattern = ".verify-docs-tmp-*"

func isResults(content io.Reader) bool {
	var run struct {
		Version int
		Claims  []struct{ Status model.Status }
	}
	decoder := json.NewDecoder(content)
	if decoder.Decode(&run) != nil || decoder.More() || run.Version < 1 || run.Claims == nil {
		return false
	}
	return len(run.Claims) == 0 || run.Claims[0].Status != ""
}

func isOurJUnit(content io.Reader) bool {
	var report struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
	}
	return xml.NewDecoder(content).Decode(&report) == nil && report.Name == "verify-docs"
}

// checkFile refuses a path to which a file of the output could not be written.
func (out output) checkFile() error {
	if isStream(out.path) {
		return nil
	}
	if err := out.mayReplace(); err != nil {
		return err
	}
	return checkDir(filepath.Dir(resolve(out.path)))
}

// mayReplace refuses a path unless it leads to nothing, or to a writable file that is empty or of this kind.
func (out output) mayReplace() error {
	info, err := os.Stat(resolve(out.path))
	switch {
	case err == nil && info.IsDir() || strings.HasSuffix(out.path, "/"):
		return errors.New("it is a directory; name a file")
	case absent(err):
		return nil
	case err != nil:
		return cause(err)
	case !info.Mode().IsRegular():
		return errors.New("it is no regular file; name a file")
	}
	file, err := os.OpenFile(resolve(out.path), os.O_RDWR, 0)
	if err != nil {
		return cause(err)
	}
	defer file.Close()
	// A shell may have saved the file again, with a byte order mark.
	if info.Size() > 0 && !out.wrote(transform.NewReader(file, unicode.BOMOverride(transform.Nop))) {
		return fmt.Errorf("it holds something other than %s from verify-docs; remove it, or name another file", out.holds)
	}
	return nil
}

// replaceFile repeats the check before it writes, since the file may have changed during the run.
func (out output) replaceFile(data []byte) error {
	if err := out.mayReplace(); err != nil {
		return err
	}
	return writeFile(out.path, data)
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

var descriptor = regexp.MustCompile(`^/(?:dev/(?:stdout|stderr)|(?:dev|proc/[^/]+)/fd/\d+)$`)

// maxLinks bounds the links that are followed one by one, since they may form a loop.
const maxLinks = 8

// isStream reports whether path leads to a terminal, a pipe or an open descriptor, which a rename must not replace.
func isStream(path string) bool {
	if info, err := os.Stat(path); err == nil && info.Mode()&(fs.ModeCharDevice|fs.ModeNamedPipe) != 0 {
		return true
	}
	// A descriptor may be open on a regular file, so only its name tells.
	for links := 0; !descriptor.MatchString(path); links++ {
		target, err := os.Readlink(path)
		if err != nil || links == maxLinks {
			return false
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(resolve(filepath.Dir(path)), target)
		}
		path = target
	}
	return true
}

// resolve makes a path absolute and follows its symbolic links, even one to a file that is still to come.
func resolve(path string) string { return follow(path, maxLinks) }

// follow implements resolve. links limits how many dangling symbolic links it follows.
func follow(path string, links int) string {
	if wd, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = wd + string(filepath.Separator) + path // Join would clean link/.. away before the link is followed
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
