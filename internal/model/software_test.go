package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSoftwareIsReadFromItsStoredForm(t *testing.T) {
	for text, want := range map[string]Software{
		"":                               {},
		"none":                           {Name: NoBroker},
		"kcat 1.7.1 (librdkafka 2.16.0)": {"kcat", "1.7.1", "librdkafka 2.16.0"},
		"franz-go 1 (Max Stable())":      {"franz-go", "1", "Max Stable()"},
		"external at least (v3":          {Name: ExternalBroker, Version: "at least (v3"},
	} {
		got := Software{Note: "stale"}
		require.NoError(t, got.UnmarshalText([]byte(text)))
		assert.Equal(t, want, got)
		assert.Equal(t, text, got.String())
	}
}
