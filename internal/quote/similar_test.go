package quote

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestAWordIsLettersAndThenDigits(t *testing.T) {
	word := regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]|[^\PL\p{Han}\p{Hiragana}\p{Katakana}]+\pN*|\pN+`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("aBéЖ19½ .-_偏のカ。"))).Draw(t, "text")
		require.Equal(t, word.FindAllString(strings.ToLower(text), -1), words(text))
	})
}
