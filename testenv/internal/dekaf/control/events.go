package control

import (
	"errors"
	"fmt"
	"math"
	"net/http"

	"verifydocs/testenv/internal/dekaf"
)

// A change is something that happens to a topic.
type change func(*dekaf.Topic, *http.Request) error

// event makes a route that applies a change, if any, and replies with the
// topic's state.
func (c *control) event(apply change) route {
	return func(r *http.Request) (int, any, error) {
		t, err := c.find(r)
		if err == nil && apply != nil {
			err = apply(t.Topic, r)
		}
		if err != nil {
			return 0, nil, err
		}
		return http.StatusOK, t.state(), nil
	}
}

// always adapts a change that takes no parameters and cannot fail.
func always(apply func(*dekaf.Topic)) change {
	return func(t *dekaf.Topic, r *http.Request) error {
		err := readQuery(r, nil)
		if err == nil {
			apply(t)
		}
		return err
	}
}

// handOffs are the kinds of hand-off, by the query that asks for each.
var handOffs = map[string]func(*dekaf.Topic){
	"":                  (*dekaf.Topic).HandOff,
	"replicas=disagree": (*dekaf.Topic).HandOffWithOldReplica,
	"at=next-fetch":     (*dekaf.Topic).HandOffAtNextFetch,
}

func handOff(t *dekaf.Topic, r *http.Request) error {
	stage, known := handOffs[r.URL.Query().Encode()]
	if !known {
		return fmt.Errorf("this route takes replicas=disagree, at=next-fetch or nothing, not %q", r.URL.RawQuery)
	}
	stage(t)
	return nil
}

func split(t *dekaf.Topic, r *http.Request) error {
	var partition int64
	if err := readQuery(r, map[string]*int64{"partition": &partition}); err != nil {
		return err
	}
	return t.Split(int32(partition))
}

func reset(t *dekaf.Topic, r *http.Request) error {
	if err := readQuery(r, nil); err != nil {
		return err
	}
	return t.Reset(r.Context())
}

func expire(t *dekaf.Topic, r *http.Request) error {
	partition, before := int64(0), int64(math.MaxInt64)
	if err := readQuery(r, map[string]*int64{"partition": &partition, "before": &before}); err != nil {
		return err
	}
	if t.Expire(int32(partition), before) < 0 {
		return fmt.Errorf("there is no partition %d", partition)
	}
	return nil
}

func (c *control) appendDocuments(r *http.Request) (int, any, error) {
	t, err := c.find(r)
	if err != nil {
		return 0, nil, err
	}
	partition := int64(dekaf.ByKey)
	if err := readQuery(r, map[string]*int64{"partition": &partition}); err != nil {
		return 0, nil, err
	}
	body, err := readBody(r)
	if err != nil {
		return 0, nil, err
	}
	placed, err := t.Append(int32(partition), body)
	if err != nil {
		return 0, nil, err
	}
	if len(placed) == 0 {
		return 0, nil, errors.New("the body has no documents: send one JSON object on each line")
	}

	reply := struct {
		Offsets map[int32][]int64 `json:"offsets"` // by partition
		state
	}{map[int32][]int64{}, t.state()}
	for _, p := range placed {
		reply.Offsets[p.Partition] = append(reply.Offsets[p.Partition], p.Offset)
	}
	return http.StatusOK, reply, nil
}
