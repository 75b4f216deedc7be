package tools

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMavensErrorKeepsOnlyItsReason(t *testing.T) {
	err := errors.New("Maven ended:\n\x1b[0m[ERROR] No artifact a:b:1 -> [Help 1]\n[ERROR] \n" +
		"[ERROR] To see the full stack trace, use -e.\n[ERROR] More advice.\n\x1b[0m")
	assert.EqualError(t, withoutMavenNoise(err), "Maven ended:\n[ERROR] No artifact a:b:1")
	assert.ErrorIs(t, withoutMavenNoise(context.Canceled), context.Canceled)
}
