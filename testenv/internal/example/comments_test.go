package example

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestCommentsAreThoseThatTheLexerFinds(t *testing.T) {
	likeC := []string{`f("//", "\"/*")`, `c = '"'`, `c = '\''`, `f("\\")`, "a / b", "/* it's\n\" */", "// \"it's /*\n"}
	for lexer, pieces := range map[string][]string{
		"python": {`f("#", '\'#')`, `x = """a "#"` + "\n# b\"\"\"", "x = '''#\n'''", `x = r"\"#"`, "a // b", "# it's \"\n"},
		"java":   append(likeC, "s = \"\"\"\n  \"// a\"\n  \"\"\""),
		"go":     append(likeC, "s = `\\`", "s = `\"\n// a`"),
		"C":      likeC,
	} {
		programs := rapid.SliceOf(rapid.SampledFrom(append(pieces, "\n")))
		for seed := range 300 {
			code := strings.Join(programs.Example(seed), "; ") + "\n"
			stripped, ok := commentSyntaxes[lexer].strip(code)
			require.True(t, ok)
			require.Equal(t, uncomment(lexer, code), stripped, lexer)
		}
	}
}

func TestOtherLanguagesNeedTheLexerOnlyForWhatMayBeAComment(t *testing.T) {
	for lexer, comments := range map[string][]string{
		"bash": {"# a"}, "sql": {"-- a", "/* a */"}, "javascript": {"// a", "/* a */"}, "scala": {"// a"}, "C++": {"// a"},
	} {
		code, ok := commentSyntaxes[lexer].strip("f 1\n")
		require.True(t, ok && code == "f 1\n", lexer)
		for _, comment := range comments {
			_, ok := commentSyntaxes[lexer].strip("f 1 " + comment)
			require.False(t, ok, lexer)
		}
	}
}
