package markdown

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	explicitID = regexp.MustCompile(`\s*\{#([^\s{}]+)\}$`)
	commentID  = regexp.MustCompile(`(?:\{\s*/\*\s*#(\S+?)\s*\*/\s*\}|<!--\s*#(\S+?)\s*-->)\s*$`)
)

// slugger makes heading ids as github-slugger does, which Docusaurus uses too.
// It counts the repeats of each id.
type slugger map[string]int

func (s slugger) slug(title string) string {
	base := strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return r
		}
		return -1
	}, strings.ToLower(title))
	id := base
	for {
		if _, taken := s[id]; !taken {
			s[id] = 0
			return id
		}
		s[base]++
		id = base + "-" + strconv.Itoa(s[base])
	}
}

// id gives a heading's id, and cuts an explicit one from its title.
func (s slugger) id(title *prose, rawTitle, source string) string {
	if match := explicitID.FindStringSubmatch(source); match != nil {
		if at := explicitID.FindStringIndex(title.text); at != nil {
			title.runs = title.runs[:title.runAt(at[0]-1)+1]
			title.text = title.text[:at[0]]
		}
		return match[1]
	}
	if match := commentID.FindStringSubmatch(source); match != nil {
		return match[1] + match[2]
	}
	return s.slug(strings.TrimSpace(rawTitle))
}
