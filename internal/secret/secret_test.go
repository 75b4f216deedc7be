package secret

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func given(t *testing.T, values ...string) {
	t.Cleanup(func() { known = nil })
	Add(values...)
}

func TestNoSpellingOfAValueIsLeft(t *testing.T) {
	asJSON := func(text string) string { data, _ := json.Marshal(text); return string(data) }
	spellings := []func(string) string{
		strconv.Quote, strconv.QuoteToASCII, asJSON, html.EscapeString, url.QueryEscape, url.PathEscape,
		func(text string) string { return strconv.Quote(asJSON(text)) },
		func(text string) string { return strings.ReplaceAll(text, "'", `'\''`) },
		func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n    | ") },
		func(text string) string { return strings.Join(strings.Fields(text), "\n  ") },
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`Z[Z"'\\<&>%é😀\x01 \t\n]{0,12}ZZ[Z"'\\<&>%é😀]{3,6}Z`).Draw(t, "value")
		text := "before " + rapid.SampledFrom(spellings).Draw(t, "spelling")(value) + " after"
		hidden := HideThese(text, value)
		assert.NotContains(t, hidden, "Z")
		assert.Regexp(t, `(?s)^before .*\[hidden\].* after$`, hidden)
		assert.Equal(t, strings.Count(text, "\n"), strings.Count(hidden, "\n"))
	})
}

func TestBase64AtEachAlignment(t *testing.T) {
	given(t, "a licence ÿÿ?")
	for _, user := range []string{"", "u:", "us:", "use:"} {
		encoded := base64.StdEncoding.EncodeToString([]byte(user + "a licence ÿÿ? and more"))
		assert.Regexp(t, `^.{0,6}\[hidden\].{12,16}$`, Hide(encoded))
	}
}

func TestEachTextHasItsOwnRule(t *testing.T) {
	given(t, "correct-horse-battery", "battery-staple", "1", "d", " \n")
	for text, want := range map[string][3]string{
		"correct-horse-battery-staple!": {"[hidden]!", "[hidden]!", "[hidden]!"},
		"is correct-ho…":                {"is correct-ho…", "is [hidden]…", "is [hidden]…"},
		"x=1 of 10, 21":                 {"x=1 of 10, 21", "x=1 of 10, 21", "x=[hidden] of 10, 21"},
		"a [hidden] b":                  {"a [hidden] b", "a [hidden] b", "a [hidden] b"},
	} {
		assert.Equal(t, want, [3]string{Hide(text), HideParts(text), HideOutput(text)})
	}
}

func TestStreamsAndErrors(t *testing.T) {
	given(t, `a "licence"`)
	var out strings.Builder
	n, err := fmt.Fprintf(Writer(&out), "got %q", `a "licence"`)
	require.NoError(t, err)
	assert.Equal(t, `got "[hidden]"`, out.String())
	assert.Equal(t, len(`got "a \"licence\""`), n)
	assert.Implements(t, (*descriptor)(nil), Writer(os.Stderr))

	err = Error(fmt.Errorf(`a "licence": %w`, io.EOF))
	assert.EqualError(t, err, "[hidden]: EOF")
	assert.True(t, errors.Is(err, io.EOF))
}
