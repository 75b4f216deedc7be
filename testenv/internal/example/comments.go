package example

import (
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// uncommented holds each result by lexer and code. Lexing is slow, and many scenarios run the same block.
var uncommented sync.Map

// Uncommented is the code without its comments, with every line in its place.
func (x Example) Uncommented() string {
	key := [2]string{x.described().lexer, x.Code}
	code, known := uncommented.Load(key)
	if !known {
		code = uncomment(key[0], key[1])
		uncommented.Store(key, code)
	}
	return code.(string)
}

func uncomment(lexerName, text string) string {
	lexer := lexers.Get(lexerName)
	if lexer == nil {
		return text
	}
	tokens, err := chroma.Tokenise(lexer, nil, text)
	if err != nil {
		return text
	}
	var code strings.Builder
	for _, t := range tokens {
		// A directive of C's preprocessor is a comment to chroma. In a shell, # begins one only at the start of a word.
		isComment := t.Type.InCategory(chroma.Comment) && !t.Type.InSubCategory(chroma.CommentPreproc)
		before := code.String()
		if inWord := strings.TrimRight(before, " \t\n;") == before && before != ""; inWord && lexerName == "bash" {
			isComment = false
		}
		if isComment {
			t.Value = " " + strings.Repeat("\n", strings.Count(t.Value, "\n"))
		}
		code.WriteString(t.Value)
	}
	return code.String()
}
