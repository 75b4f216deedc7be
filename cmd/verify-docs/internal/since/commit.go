package since

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"strings"
	"sync"
	"time"
)

// commit is the files of one commit. It is safe for concurrent use.
type commit struct {
	top     string            // the working tree of its repository
	entries map[string]*entry // by their names from the top

	mu      sync.Mutex
	reader  *exec.Cmd // git cat-file, which gives one object for each line that it gets
	request io.WriteCloser
	reply   *bufio.Reader
}

// entry is a file, link, directory or submodule of a commit. It is its own fs.FileInfo.
type entry struct {
	name      string
	mode      fs.FileMode
	size      int64 // once it is read
	id        string
	submodule bool
	children  []*entry
	commit    *commit
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return e.size }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }

func readCommit(ctx context.Context, top, id string) (*commit, error) {
	listing, err := git(ctx, top, "ls-tree", "--full-tree", "-r", "-t", "-z", id)
	if err != nil {
		return nil, err
	}
	c := &commit{top: top, entries: map[string]*entry{".": {mode: fs.ModeDir}}}
	for line := range strings.FieldsFuncSeq(listing, func(r rune) bool { return r == 0 }) {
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
	c.mu.Lock()
	defer c.mu.Unlock()
	fmt.Fprintln(c.request, id)
	header, _ := c.reply.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return nil, fmt.Errorf("git cannot read the object %s in %s; run: git fetch --refetch", id, c.top)
	}
	content := make([]byte, size+len("\n"))
	_, err := io.ReadFull(c.reply, content)
	return content[:size], err
}

func (c *commit) close() {
	c.request.Close()
	_ = c.reader.Wait() // read has reported any object that it failed on
}
