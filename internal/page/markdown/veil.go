package markdown

import (
	"bytes"
	"strings"

	"verifydocs/internal/page"
)

// veil is the outermost open element that strikes out or hides its content. The page
// does not say what stands under it, so that is no part of any unit. It may span blocks.
type veil struct {
	name   string
	open   int // elements of that name
	struck bool
}

func (v *veil) drawn() bool { return v.open > 0 }

// track takes each tag of a page in turn.
func (v *veil) track(m markup) {
	switch same := v.drawn() && strings.EqualFold(m.name, v.name); {
	case same && m.closing:
		v.open--
	case same && m.opens():
		v.open++
	case !v.drawn() && m.opens():
		if struck, hidden := m.conceals(); struck || hidden {
			*v = veil{name: m.name, open: 1, struck: !hidden}
		}
	}
}

// elementName gives an HTML element's name in lower case. One in mixed case is a component's, and stays.
func elementName(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return name
}

// conceals reports whether an opening tag strikes out its content, and whether it hides it.
func (m markup) conceals() (struck, hidden bool) {
	return page.Conceals(elementName(m.name), m.eachAttribute)
}

// eachAttribute yields a tag's attributes, with their names in lower case, and expressions in their braces.
func (m markup) eachAttribute(yield func(name, value string) bool) {
	for _, match := range tagAttribute.FindAllSubmatch(m.attributes, -1) {
		if !yield(strings.ToLower(string(match[1])), string(bytes.Join(match[2:], nil))) {
			return
		}
	}
}
