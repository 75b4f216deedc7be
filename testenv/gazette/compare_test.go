package gazette

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"verifydocs/testenv/internal/dekaf/replicas"
)

// scriptTime is the deadline of one script. It is under the minute after which a broker pulses by itself.
const scriptTime = 55 * time.Second

// A difference is the first answer that a model gets wrong, and the steps that lead to it.
type difference struct {
	script         script
	gazette, model string
}

func (d *difference) Error() string {
	return fmt.Sprintf("%s\n  Gazette:   %s\n  the model: %s", d.script, d.gazette, d.model)
}

// compare runs a script on real brokers and on a model. It returns nil if they agree after every step.
func compare(ctx context.Context, s script, m model) (_ *difference, err error) {
	ctx, cancel := context.WithTimeout(ctx, scriptTime)
	defer cancel()
	c, taken := &cluster{ctx: ctx, replication: s.replication}, script{replication: s.replication}
	defer func() {
		if c.close(); err != nil {
			err = fmt.Errorf("%s\nGazette could not run this: %w\n%s", taken, err, strings.Join(c.logs, ""))
		}
	}()
	if err := c.open(); err != nil {
		return nil, err
	}
	modelled := replicas.New(s.replication)
	for _, next := range s.steps {
		taken.steps = append(taken.steps, next)
		m(&modelled, next)
		if err := c.do(next); err != nil {
			return nil, err
		}
		offsets := c.interestingOffsets()
		want, err := c.answers(offsets)
		if err != nil {
			return nil, err
		}
		// The lists are equally long, unless their first lines differ.
		for i, got := range modelAnswers(&modelled, s.replication, offsets) {
			if got != want[i] {
				return &difference{taken, want[i], got}, nil
			}
		}
	}
	return nil, nil
}

// shortest leaves steps out of a difference's script, until it needs every one that is left.
func shortest(ctx context.Context, d *difference, m model) (*difference, error) {
	for i := len(d.script.steps) - 2; i >= 0; i-- {
		shorter := script{d.script.replication, slices.Delete(slices.Clone(d.script.steps), i, i+1)}
		switch found, err := compare(ctx, shorter, m); {
		case err != nil:
			return nil, err
		case found != nil:
			return shortest(ctx, found, m)
		}
	}
	return d, nil
}
