package steps

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
)

func TestATimeoutIsToldOfItsSubject(t *testing.T) {
	c := &call{world: &world{}, step: &model.Step{Text: `it prints "1"`}, traits: asserts}
	c.subjects = []*participant{{label: "the example"}}
	late := fmt.Errorf("printed nothing, then: %w", blame.ErrTimeout)
	var m *mismatch
	require.ErrorAs(t, c.explainTimeout(late), &m)
	assert.Equal(t, late.Error(), m.observed)
	assert.Equal(t, "the example ran out of time: "+late.Error(), m.account)
}
