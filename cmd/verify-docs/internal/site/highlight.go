package site

import (
	"html"
	"strings"

	"github.com/alecthomas/chroma/v2"
	chromahtml "github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/alecthomas/chroma/v2/styles"
)

// highlightLimit is the size in bytes above which lexing is not worth the wait.
const highlightLimit = 100_000

// highlight gives code as HTML with chroma's token classes, or merely escaped
// when the language is unknown.
func highlight(language, code string) string {
	if language == "" || len(code) > highlightLimit {
		return html.EscapeString(code)
	}
	if lexer := lexers.Get(language); lexer != nil {
		var out strings.Builder
		formatter := chromahtml.New(chromahtml.WithClasses(true), chromahtml.PreventSurroundingPre(true))
		tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code)
		if err == nil && formatter.Format(&out, styles.Fallback, tokens) == nil {
			return out.String()
		}
	}
	return html.EscapeString(code)
}
