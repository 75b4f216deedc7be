package since

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"verifydocs/internal/shell"
	"verifydocs/internal/source"
)

// commit is the files of one commit.
type commit struct {
	top     string // the working tree of its repository
	id      string
	entries map[string]*entry // by their names from the top

	reader  *exec.Cmd // git cat-file, which gives one object for each line that it gets
	request io.WriteCloser
	reply   *bufio.Reader
}

// entry is a file, link, directory or submodule of a commit. It is its own fs.FileInfo, which has no size.
type entry struct {
	name      string
	mode      fs.FileMode
	id        string
	submodule bool
	children  []*entry
	commit    *commit
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return 0 }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }

func readCommit(ctx context.Context, top, id string) (*commit, error) {
	listing, err := git(ctx, top, "ls-tree", "--full-tree", "-r", "-t", "-z", id)
	if err != nil {
		return nil, err
	}
	c := &commit{top: top, id: id, entries: map[string]*entry{".": {mode: fs.ModeDir}}}
	for _, line := range splitNUL(listing) {
		header, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(header) // mode, type and id
		e := &entry{name: path.Base(name), id: fields[2], submodule: fields[1] == "commit", commit: c}
		if fields[1] != "blob" {
			e.mode = fs.ModeDir
		} else if fields[0] == "120000" {
			e.mode = fs.ModeSymlink
		}
		if parent := c.entries[path.Dir(name)]; parent != nil {
			c.entries[name], parent.children = e, append(parent.children, e)
		}
	}
	c.reader = gitCommand(ctx, top, "cat-file", "--batch")
	c.request, err = c.reader.StdinPipe()
	reply, replyErr := c.reader.StdoutPipe()
	if err := errors.Join(err, replyErr); err != nil {
		return nil, err
	}
	c.reply = bufio.NewReader(reply)
	return c, c.reader.Start()
}

// read gives the content of a file, or the target of a link.
func (c *commit) read(id string) ([]byte, error) {
	fmt.Fprintln(c.request, id)
	header, _ := c.reply.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return nil, fmt.Errorf("git cannot read the object %s in %s; run: %s", id, c.top,
			shell.Words("git", "-C", c.top, "fetch", "--refetch"))
	}
	content := make([]byte, size+len("\n"))
	_, err := io.ReadFull(c.reply, content)
	return content[:size], err
}

// past is the file system as it was at the base: each repository at its merge base, each submodule at
// the commit that was pinned then, and each symbolic link with the target that it had then.
// Outside the repositories it has today's directories and links, and no files.
type past struct {
	ctx   context.Context
	bases []*commit

	mu         sync.Mutex
	submodules map[string]*commit // by working tree; nil for one that lacks its commit
	notes      []string
	failure    error // the first object that could not be read
}

// openPast reads the merge bases of a ref and HEAD. The past must be closed, even after an error.
func openPast(ctx context.Context, from viewpoint, ref string) (*past, error) {
	p := &past{ctx: ctx, submodules: map[string]*commit{}}
	tops := from.tops
	if from.beside != "" {
		tops = append(slices.Clip(tops), from.beside)
	}
	for _, top := range tops {
		base, err := mergeBase(ctx, top, ref)
		if err != nil && top == from.beside {
			break
		} else if err != nil {
			return p, err
		}
		c, err := readCommit(ctx, top, base)
		if err != nil {
			return p, err
		}
		p.bases = append(p.bases, c)
	}
	return p, nil
}

func (p *past) close() {
	for _, c := range slices.AppendSeq(p.bases, maps.Values(p.submodules)) {
		if c != nil {
			c.request.Close()
			_ = c.reader.Wait() // read has reported any object that it failed on
		}
	}
}

// at gives what was at an absolute path, or nil. Only the last element of the path may have been a symbolic link.
func (p *past) at(path string) *entry {
	var nearest *commit
	leadsToRepository := false
	for _, c := range p.bases {
		if _, inside := source.Under(c.top, path); inside && (nearest == nil || len(c.top) > len(nearest.top)) {
			nearest = c
		}
		_, above := source.Under(path, c.top)
		leadsToRepository = leadsToRepository || above
	}
	if e := p.within(nearest, path); e != nil || nearest != nil && !leadsToRepository {
		return e
	}
	info, err := os.Lstat(path)
	if err != nil || info.Mode().IsRegular() {
		return nil
	}
	return &entry{name: info.Name(), mode: info.Mode().Type()}
}

// within finds a path in a commit, which may be nil, or in one of its submodules.
func (p *past) within(c *commit, path string) *entry {
	for dir := path; c != nil; dir = filepath.Dir(dir) {
		name, _ := source.Under(c.top, dir)
		switch e := c.entries[name]; {
		case e != nil && e.submodule:
			return p.within(p.submodule(dir, e.id), path)
		case e != nil && dir == path:
			return e
		case e != nil:
			return nil
		}
	}
	return nil
}

// submodule gives the pinned commit of a submodule, or nil if the clone lacks it. It is read on first use.
func (p *past) submodule(top, id string) *commit {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, known := p.submodules[top]
	if !known {
		var err error
		if c, err = readCommit(p.ctx, top, id); err != nil {
			c, p.notes = nil, append(p.notes, fmt.Sprintf(
				"The submodule %s lacks its earlier commit %.12s, so all of it counts as new.", top, id))
		}
		p.submodules[top] = c
	}
	return c
}

func (p *past) read(e *entry, path string) ([]byte, error) {
	if e.commit == nil {
		target, err := os.Readlink(path)
		return []byte(target), err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	content, err := e.commit.read(e.id)
	p.failure = cmp.Or(p.failure, err)
	return content, err
}

// maxLinks is how many symbolic links one path may pass, as on Linux.
const maxLinks = 40

// resolve looks up a path, relative to dir, and follows the symbolic links as they were. dir itself must contain none.
// It gives the entry that the path led to, and that entry's real path.
func (p *past) resolve(dir, path string) (*entry, string, error) {
	rest := strings.Split(path, "/")
	if filepath.IsAbs(path) {
		dir = "/"
	}
	var e *entry
	for links := 0; len(rest) > 0; {
		next := filepath.Join(dir, rest[0])
		if e, rest = p.at(next), rest[1:]; e == nil || links > maxLinks {
			return nil, "", fs.ErrNotExist
		}
		if e.mode&fs.ModeSymlink == 0 {
			dir = next
			continue
		}
		target, err := p.read(e, next)
		if err != nil {
			return nil, "", err
		}
		if filepath.IsAbs(string(target)) {
			dir = "/"
		}
		rest, links = append(strings.Split(string(target), "/"), rest...), links+1
	}
	return e, dir, nil
}

// pastFS is an fs.FS of one directory of the past.
type pastFS struct {
	*past
	root string // as resolved; empty if there was nothing
	// unlisted are the names of files that ReadDir leaves out.
	unlisted map[string]bool
}

// tree gives a tree as it was, less some files.
func (p *past) tree(now source.Tree, workingDir string, unlisted map[string]bool) source.Tree {
	_, root, _ := p.resolve(workingDir, now.Dir)
	return source.Tree{FS: pastFS{p, root, unlisted}, Dir: now.Dir}
}

func (f pastFS) find(name string) (*entry, string, error) {
	if f.root == "" {
		return nil, "", fs.ErrNotExist
	}
	return f.resolve(f.root, name)
}

func (f pastFS) Stat(name string) (fs.FileInfo, error) {
	e, _, err := f.find(name)
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (f pastFS) ReadDir(name string) ([]fs.DirEntry, error) {
	e, _, err := f.find(name)
	if err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	for _, child := range e.children {
		if !f.unlisted[path.Join(name, child.name)] {
			entries = append(entries, fs.FileInfoToDirEntry(child))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

func (f pastFS) Open(name string) (fs.File, error) {
	e, path, err := f.find(name)
	if err != nil {
		return nil, err
	}
	if !e.mode.IsRegular() {
		return nil, errors.New("not a regular file")
	}
	content, err := f.read(e, path)
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{"file": {Data: content}}.Open("file")
}
