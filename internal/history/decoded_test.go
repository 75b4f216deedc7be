package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDecodesTo(t *testing.T) {
	order := []Field{{Name: "id", Value: "a, b"}, {Name: "total", Value: "700"}}
	for wanted, holds := range map[string]bool{
		"id: a, b, total: 700":           true,
		"total: 700, id: a, b":           true,
		"id: a, total: 700, b":           false,
		"id: a, b, total: 70":            false,
		"total: 7000, id: a, b":          false,
		"id: a, b":                       false,
		"id: a, b, total: 700, items: 3": false,
		"total: 700, total: 700":         false,
		"null":                           false,
	} {
		assert.Equal(t, holds, DecodesTo(wanted, order), wanted)
	}
	assert.True(t, DecodesTo(`id: ""`, []Field{{Name: "id"}}))
	assert.True(t, DecodesTo("null", nil))
	assert.False(t, DecodesTo("null", []Field{}))
	assert.False(t, DecodesTo("null", []Field{{Name: "id", Value: Null}}))
}
