package page

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestDecodeRefusesWhatIsNotUTF8(t *testing.T) {
	for content, want := range map[string]string{
		"a\r\n\uFFFD\rcaf\xe9": "line 3: byte 0xE9",
		"\uFEFFa\n\xc3":        "line 2: byte 0xC3",
		"a\x00\n\x00":          "line 1: byte 0x00", // UTF-16 without its mark
	} {
		_, err := Decode([]byte(content))
		assert.ErrorContains(t, err, want)
	}
}

func TestLinesAreThoseThatDecodeCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.StringOf(rapid.RuneFrom([]rune("aé\r\n"))).Draw(t, "content")
		text, err := Decode([]byte(content))
		require.NoError(t, err)
		lines := Lines(content)
		require.Equal(t, content, strings.Join(lines, ""))
		for i := range lines {
			lines[i] = strings.TrimRight(lines[i], "\r\n")
		}
		require.Equal(t, strings.Split(text, "\n"), lines)
	})
}
