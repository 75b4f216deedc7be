package testenv_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

// A scenario comes to rest only if a producer's driver reports each delivery with no flush and no further request.
func TestProducersReportUnasked(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	for _, client := range testenv.Clients() {
		if !client.Producer {
			continue
		}
		t.Run(client.Word, func(t *testing.T) {
			r := newRig(t, env, client)
			p, err := r.topic.StartProducer(r.ctx, "", r.spec)
			r.must(err)
			r.must(p.Send(r.ctx, []int{1, 2, 3}, 0))
			h, err := r.session.Await(r.ctx, func(h history.History) bool {
				sent, failed := h.Reports(p.Who)
				return len(sent)+len(failed) >= 3
			})
			require.NoError(t, err)
			sent, _ := h.Reports(p.Who)
			assert.Equal(t, []int{1, 2, 3}, sent)
		})
	}
}
