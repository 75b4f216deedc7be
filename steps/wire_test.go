package steps

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

func TestAStepSendsAPartitionAtMost20Fetches(t *testing.T) {
	sent := map[int32]int{}
	f := fetching{fetch: func(_ context.Context, partition int32, _ int64, _ int32) (testenv.Fetched, error) {
		sent[partition]++
		return testenv.Fetched{}, nil
	}}
	never := func([]history.Record) bool { return false }
	_, _ = f.until(t.Context(), searchFetches, 0, 0, -1, never)
	_, _ = f.until(t.Context(), searchFetches, 1, 0, -1, never)
	_, _ = f.until(t.Context(), maxFetches, 1, 0, -1, never)
	assert.Equal(t, map[int32]int{0: 10, 1: 20}, sent)
}
