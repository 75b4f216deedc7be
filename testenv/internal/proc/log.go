package proc

import (
	"bytes"
	"sync"
)

const logBytes = 64 << 10

// Log is a writer that keeps the end of what it is given.
type Log struct {
	mu  sync.Mutex
	buf []byte
}

func (l *Log) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.buf = append(l.buf, b...)
	if len(l.buf) > 2*logBytes {
		l.buf = bytes.Clone(l.buf[len(l.buf)-logBytes:])
	}
	return len(b), nil
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.buf)
}

// Lines is a writer that calls Each for every complete line, without its line ending.
type Lines struct {
	Each func(line []byte)
	rest []byte
}

func (l *Lines) Write(b []byte) (int, error) {
	l.rest = append(l.rest, b...)
	for {
		line, rest, found := bytes.Cut(l.rest, []byte("\n"))
		if !found {
			return len(b), nil
		}
		l.Each(bytes.TrimSuffix(line, []byte("\r")))
		l.rest = rest
	}
}

// Flush passes on a last line that has no line ending.
func (l *Lines) Flush() {
	if len(l.rest) > 0 {
		l.Each(l.rest)
		l.rest = nil
	}
}
