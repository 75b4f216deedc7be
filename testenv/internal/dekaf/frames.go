package dekaf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// readFrame reads one length-prefixed frame. Memory is taken as the bytes
// arrive, and not on the word of the prefix.
func readFrame(r io.Reader, limit uint32) ([]byte, error) {
	var size uint32
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return nil, err
	}
	if size > limit {
		return nil, fmt.Errorf("a frame of %d bytes is too large", size)
	}
	var frame bytes.Buffer
	_, err := io.CopyN(&frame, r, int64(size))
	return frame.Bytes(), err
}

// A header is the part of a request that comes before its body.
type header struct {
	key         kmsg.Key
	version     int16
	correlation int32
	clientID    string
}

// splitRequest returns a request's header and the rest of the frame, which in
// flexible versions starts with the header's tags.
func splitRequest(frame []byte) (header, []byte, error) {
	r := kbin.Reader{Src: frame}
	h := header{key: kmsg.Key(r.Int16()), version: r.Int16(), correlation: r.Int32()}
	if id := r.NullableString(); id != nil {
		h.clientID = *id
	}
	return h, r.Src, r.Complete()
}

// A message is a request or a response.
type message interface {
	IsFlexible() bool
	ReadFrom([]byte) error
}

// readBody decodes what follows the fixed fields of a header.
func readBody(m message, rest []byte) error {
	r := kbin.Reader{Src: rest}
	if m.IsFlexible() {
		kmsg.SkipTags(&r)
	}
	return errors.Join(r.Complete(), m.ReadFrom(r.Src))
}

func responseFrame(correlation int32, resp kmsg.Response) []byte {
	frame := kbin.AppendInt32(make([]byte, 4), correlation)
	// ApiVersions keeps the old header, so that any client can read it.
	if resp.IsFlexible() && kmsg.Key(resp.Key()) != kmsg.ApiVersions {
		frame = append(frame, 0)
	}
	frame = resp.AppendTo(frame)
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-4))
	return frame
}
