package rewrite

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var swapped = []Line{{"é", 2}, {"a", 1}}

func TestAFileKeepsItsEncodingAndMode(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"UTF-8":            {"a\r\né\n", "é\na\r\n"},
		"UTF-8 with a BOM": {"\xef\xbb\xbfa\né\n", "\xef\xbb\xbfé\na\n"},
		"UTF-16LE":         {"\xff\xfea\x00\n\x00\xe9\x00\n\x00", "\xff\xfe\xe9\x00\n\x00a\x00\n\x00"},
		"UTF-16BE":         {"\xfe\xff\x00a\x00\n\x00\xe9\x00\n", "\xfe\xff\x00\xe9\x00\n\x00a\x00\n"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "file")
			require.NoError(t, os.WriteFile(path, []byte(c.before), 0o600))
			require.NoError(t, Save(path, "a\né\n", swapped))
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, c.after, string(content))
			info, err := os.Stat(path)
			require.NoError(t, err)
			assert.EqualValues(t, 0o600, info.Mode())
		})
	}
}

func TestAFileThatWouldLoseSomethingIsLeft(t *testing.T) {
	for _, c := range []struct{ content, known, cause string }{
		{"a\nc\n", "a\nb\n", "edited"},
		{"\xff\xfea\x00\n\x00\x00\xd8\n\x00", "a\n\ufffd\n", "no text in its encoding"},
	} {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, []byte(c.content), 0o600))
		require.ErrorContains(t, Save(path, c.known, swapped), c.cause)
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, c.content, string(content))
	}
}
