package example

import "strings"

// commentSyntax is how to tell a language's comments from its code without a lexer, which is slow.
type commentSyntax struct {
	// line opens a comment that ends with its line. With blocks, /* opens one too.
	line   string
	blocks bool
	// quotes open and close its literals, the longest first. A language has none here if only a lexer can find them.
	quotes []string
}

// commentSyntaxes are by the name of the language's lexer.
var commentSyntaxes = map[string]commentSyntax{
	"python":     {line: "#", quotes: []string{`"""`, `'''`, `"`, `'`}},
	"java":       {line: "//", blocks: true, quotes: []string{`"""`, `"`, `'`}},
	"go":         {line: "//", blocks: true, quotes: []string{"`", `"`, `'`}},
	"C":          {line: "//", blocks: true, quotes: []string{`"`, `'`}},
	"C++":        {line: "//", blocks: true},
	"javascript": {line: "//", blocks: true},
	"scala":      {line: "//", blocks: true},
	"sql":        {line: "--", blocks: true},
	"bash":       {line: "#"},
}

// strip gives code with a space in the place of each comment, and every line in its place. It reports false if that
// takes a lexer.
func (s commentSyntax) strip(code string) (string, bool) {
	if s.quotes == nil {
		mayHaveOne := strings.Contains(code, s.line) || s.blocks && strings.Contains(code, "/*")
		return code, !mayHaveOne
	}
	var out strings.Builder
	out.Grow(len(code))
	for {
		at := strings.IndexAny(code, "#/\"'`")
		if at < 0 {
			return out.String() + code, true
		}
		out.WriteString(code[:at])
		code = code[at:]
		if length := s.commentAt(code); length > 0 {
			out.WriteString(" " + strings.Repeat("\n", strings.Count(code[:length], "\n")))
			code = code[length:]
		} else {
			length = max(1, s.literalAt(code))
			out.WriteString(code[:length])
			code = code[length:]
		}
	}
}

// commentAt gives the length of the comment that opens some code, or 0. A block that is never closed is none.
func (s commentSyntax) commentAt(code string) int {
	if strings.HasPrefix(code, s.line) {
		line, _, _ := strings.Cut(code, "\n")
		return len(line)
	}
	if rest, opens := strings.CutPrefix(code, "/*"); opens && s.blocks {
		if inner, _, closed := strings.Cut(rest, "*/"); closed {
			return len("/*") + len(inner) + len("*/")
		}
	}
	return 0
}

// literalAt gives the length of the literal that opens some code, or 0. One that is never closed lasts as long as it
// could, so that nothing in it passes for a comment.
func (s commentSyntax) literalAt(code string) int {
	for _, quote := range s.quotes {
		if !strings.HasPrefix(code, quote) {
			continue
		}
		isRaw := quote == "`"
		for at := len(quote); at < len(code); at++ {
			switch {
			case strings.HasPrefix(code[at:], quote):
				return at + len(quote)
			case code[at] == '\\' && !isRaw:
				at++
			case code[at] == '\n' && len(quote) == 1 && !isRaw:
				return at
			}
		}
		return len(code)
	}
	return 0
}
