package since

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/source"
)

// past is the file system as it was at the base: each repository at its merge base, each submodule at
// the commit that was pinned then, and each symbolic link with the target that it had then.
// Outside the repositories it has today's directories and links, and no files.
type past struct {
	ctx          context.Context
	repositories []*repository

	mu      sync.Mutex
	commits map[string]*commit // by working tree; nil for a submodule that lacks its commit
	notes   []string
	failure error // the first object that could not be read
}

func newPast(ctx context.Context, repositories []*repository) (*past, error) {
	p := &past{ctx: ctx, repositories: repositories, commits: map[string]*commit{}}
	for _, r := range repositories {
		c, err := readCommit(ctx, r.top, r.base)
		if err != nil {
			p.close()
			return nil, err
		}
		p.commits[r.top] = c
	}
	return p, nil
}

func (p *past) close() {
	for _, c := range p.commits {
		if c != nil {
			c.close()
		}
	}
}

// at gives what was at an absolute path that held no link before its end, or nil.
func (p *past) at(path string) *entry {
	var holder string
	leadsToRepository := false
	for _, r := range p.repositories {
		if _, inside := source.Under(r.top, path); inside && len(r.top) > len(holder) {
			holder = r.top
		}
		_, above := source.Under(path, r.top)
		leadsToRepository = leadsToRepository || above
	}
	if holder == "" {
		return onDisk(path)
	}
	name, _ := source.Under(holder, path)
	e := p.within(p.commitOf(holder, ""), name)
	if e == nil && leadsToRepository {
		return onDisk(path)
	}
	return e
}

func onDisk(path string) *entry {
	info, err := os.Lstat(path)
	if err != nil || info.Mode().IsRegular() {
		return nil
	}
	return &entry{name: info.Name(), mode: info.Mode().Type()}
}

// within finds a name in a commit, or in one of its submodules.
func (p *past) within(c *commit, name string) *entry {
	for dir := name; c != nil; dir = filepath.Dir(dir) {
		switch e := c.entries[dir]; {
		case e != nil && e.submodule:
			rest, _ := source.Under(dir, name)
			return p.within(p.commitOf(filepath.Join(c.top, dir), e.id), rest)
		case e != nil && dir == name:
			return e
		case e != nil:
			return nil
		}
	}
	return nil
}

// commitOf gives the commit of a working tree. That of a submodule is read on first use.
func (p *past) commitOf(top, id string) *commit {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, known := p.commits[top]
	if !known {
		var err error
		if c, err = readCommit(p.ctx, top, id); err != nil {
			c, p.notes = nil, append(p.notes, fmt.Sprintf(
				"The submodule %s lacks its earlier commit %.12s, so all of it counts as new.", top, id))
		}
		p.commits[top] = c
	}
	return c
}

func (p *past) read(e *entry, path string) ([]byte, error) {
	if e.commit == nil {
		target, err := os.Readlink(path)
		return []byte(target), err
	}
	content, err := e.commit.read(e.id)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failure = cmp.Or(p.failure, err)
	return content, err
}

// maxLinks is how many symbolic links one path may pass, as on Linux.
const maxLinks = 40

// resolve follows the links in a path from a directory whose own path has none.
// It gives what the path led to, and where that was.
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

// pastFS is what was under one path, from the working directory.
type pastFS struct {
	*past
	root string // as resolved; empty if there was nothing
}

func (p *past) tree(now source.Tree, workingDir string) (source.Tree, pastFS) {
	_, root, _ := p.resolve(workingDir, now.Dir)
	files := pastFS{p, root}
	return source.Tree{FS: files, Dir: now.Dir}, files
}

func (f pastFS) find(name string) (*entry, string, error) {
	if f.root == "" {
		return nil, "", fs.ErrNotExist
	}
	return f.resolve(f.root, name)
}

// moved reports whether a name leads to another file today, at the path now, than it did then.
func (f pastFS) moved(name, now string) bool {
	_, then, _ := f.find(name)
	now, err := source.RealPath(now)
	return err != nil || now != then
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
		entries = append(entries, fs.FileInfoToDirEntry(child))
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
	return pastFile{bytes.NewReader(content), &entry{name: e.name, size: int64(len(content))}}, nil
}

type pastFile struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f pastFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f pastFile) Close() error               { return nil }
