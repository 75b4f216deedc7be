package page

import (
	"strconv"
	"strings"
	"unicode"
)

// Slugger makes heading ids as github-slugger does, which Docusaurus uses too.
// It counts the repeats of each id.
type Slugger map[string]int

// Slug gives the id of the next heading.
func (s Slugger) Slug(title string) string {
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
