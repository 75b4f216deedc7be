package feature

import (
	"regexp"
	"regexp/syntax"
	"strings"
)

// pattern is a step's regular expression, made quick to fail. Each step is compared with every one.
type pattern struct {
	*regexp.Regexp
	// words stand in every text that it matches.
	words string
}

func newPattern(re *regexp.Regexp) pattern {
	p := pattern{Regexp: re}
	parsed, err := syntax.Parse(re.String(), syntax.Perl)
	if err != nil || parsed.Op != syntax.OpConcat {
		return p
	}
	for _, part := range parsed.Sub {
		isExact := part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0
		if words := string(part.Rune); isExact && len(words) > len(p.words) {
			p.words = words
		}
	}
	return p
}

func (p pattern) MatchString(text string) bool {
	return strings.Contains(text, p.words) && p.Regexp.MatchString(text)
}
