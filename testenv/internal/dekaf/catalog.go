package dekaf

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxJournals   = 1024
	maxNameLength = 249

	defaultSchema = `{"type":"record","name":"root","fields":` +
		`[{"name":"id","type":"string"},{"name":"value","type":"string"}]}`
)

// ErrTopicExists is returned by [Server.CreateTopic] for a name that is taken.
var ErrTopicExists = errors.New("the topic exists")

// TopicOptions configure a [Topic]. The zero value is usable.
type TopicOptions struct {
	// Journals is the number of partitions. The default is 1.
	Journals int
	// Schema is an Avro record schema. The default has two strings, id and value.
	Schema string
	// Key names the key's fields. The default is id, or else the first field.
	Key []string
	// SkipMidDocument skips the document that a fetch starts inside, as Dekaf
	// did before July 2026.
	SkipMidDocument bool
	// CDCDeletions serves a deletion with its value, and adds _is_deleted to
	// every record. Otherwise a deletion has a null value.
	CDCDeletions bool
	// StrictNames lists the topic with every byte that is no letter or digit
	// written as .XX.
	StrictNames bool
	// NotReady leaves the collection without journals until its first
	// document. Clients get LEADER_NOT_AVAILABLE meanwhile.
	NotReady bool
}

// CreateTopic adds an empty topic. It does not wait for the upstream broker.
// It refuses a topic that Dekaf would list under a name which then finds nothing.
func (s *Server) CreateTopic(ctx context.Context, name string, o TopicOptions) (*Topic, error) {
	if err := cmp.Or(ctx.Err(), checkName(name)); err != nil {
		return nil, err
	}
	if decoded := decodeName(name); decoded != name && !o.StrictNames {
		return nil, fmt.Errorf("no client could read the topic %q, since Dekaf would look it up as %q: "+
			"give it a name with a slash, or one without dots and percent signs", name, decoded)
	}
	if o.Journals < 0 || o.Journals > maxJournals {
		return nil, fmt.Errorf("a topic has 1 to %d journals, not %d", maxJournals, o.Journals)
	}
	t := &Topic{server: s, name: name, id: rand.Text(), options: o, changed: make(chan struct{})}
	t.epoch, t.journals, t.ready = 1, newJournals(max(o.Journals, 1)), !o.NotReady
	if err := t.SetSchema(o.Schema, o.Key); err != nil {
		return nil, err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.topics[name] != nil {
		return nil, fmt.Errorf("%s: %w", name, ErrTopicExists)
	}
	s.topics[name] = t
	return t, nil
}

func checkName(name string) error {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	if name == "" || len(name) > maxNameLength || !utf8.ValidString(name) || strings.ContainsFunc(name, blank) {
		return fmt.Errorf("a topic's name is 1 to %d bytes of UTF-8 without white space, not %.60q", maxNameLength, name)
	}
	return nil
}

// DeleteTopic removes a topic, if there is one, and frees its documents.
// Fetches that wait on it end with UNKNOWN_TOPIC_OR_PARTITION.
func (s *Server) DeleteTopic(name string) {
	s.mu.Lock()
	t := s.topics[name]
	delete(s.topics, name)
	s.mu.Unlock()
	if t != nil {
		t.rewrite(func() { t.deleted, t.journals = true, nil })
	}
}

// Topic returns the topic that has exactly this name, or nil.
func (s *Server) Topic(name string) *Topic {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.topics[name]
}

// Topics returns every topic, ordered by name.
func (s *Server) Topics() []*Topic {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.topics), func(a, b *Topic) int { return cmp.Compare(a.name, b.name) })
}
