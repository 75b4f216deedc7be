package control

import (
	"maps"
	"net/http"
	"slices"

	"verifydocs/testenv/internal/dekaf"
)

// A topic is a model's topic with the options that were asked for.
type topic struct {
	*dekaf.Topic
	options dekaf.TopicOptions // guarded by control.mu
}

// state is the reply to most routes.
type state struct {
	Topic      string   `json:"topic"`
	Epoch      int32    `json:"epoch"`
	Partitions []bounds `json:"partitions"`
}

type bounds struct {
	Earliest int64       `json:"earliest"`
	Latest   int64       `json:"latest"`
	Head     int64       `json:"head"`
	Gap      dekaf.Range `json:"gap,omitzero"`
}

func (t *topic) state() state {
	s := state{Topic: t.Name(), Epoch: t.Epoch()}
	for _, b := range t.Bounds() {
		s.Partitions = append(s.Partitions, bounds(b))
	}
	return s
}

func (c *control) find(r *http.Request) (*topic, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	name := r.PathValue("name")
	if c.topics[name] == nil {
		return nil, refuse(http.StatusNotFound, "there is no topic %q: create it with PUT", name)
	}
	return c.topics[name], nil
}

func (c *control) list(*http.Request) (int, any, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	states := []state{}
	for _, name := range slices.Sorted(maps.Keys(c.topics)) {
		states = append(states, c.topics[name].state())
	}
	return http.StatusOK, states, nil
}

func (c *control) delete(r *http.Request) (int, any, error) {
	t, err := c.find(r)
	if err != nil {
		return 0, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.topics, t.Name())
	c.server.DeleteTopic(t.Name())
	return http.StatusOK, map[string]string{"deleted": t.Name()}, nil
}

// put creates a topic. For one that exists it can change the schema and key,
// and keeps the documents.
func (c *control) put(r *http.Request) (int, any, error) {
	if err := readQuery(r, nil); err != nil {
		return 0, nil, err
	}
	body, err := readBody(r)
	if err != nil {
		return 0, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	name := r.PathValue("name")
	t, exists := c.topics[name]
	if !exists {
		t = &topic{options: c.defaults}
		t.options.Journals = 1
	}
	options, err := applySettings(body, t.options)
	if err != nil {
		return 0, nil, err
	}

	status := http.StatusOK
	if !exists {
		status = http.StatusCreated
		t.Topic, err = c.server.CreateTopic(r.Context(), name, options)
	} else if err = checkFixed(t.options, options); err == nil {
		err = t.SetSchema(options.Schema, options.Key)
	}
	if err != nil {
		return 0, nil, err
	}
	t.options, c.topics[name] = options, t
	return status, t.state(), nil
}

// checkFixed refuses a change to an option that is set at creation.
func checkFixed(old, changed dekaf.TopicOptions) error {
	fixed := func(o dekaf.TopicOptions) [5]any {
		return [5]any{o.Journals, o.SkipMidDocument, o.CDCDeletions, o.StrictNames, o.NotReady}
	}
	if fixed(old) != fixed(changed) {
		return refuse(http.StatusConflict,
			"the topic exists, and only its schema and key can change: split it, or DELETE it first")
	}
	return nil
}
