package page

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

var (
	strikingTags = strings.Fields("del s strike strikethrough")
	// hiddenTags are the elements whose content a browser does not show.
	hiddenTags = strings.Fields("audio canvas datalist iframe noembed noframes noscript rp script style template video")

	// The styles are CSS or a JSX object, and the classes are those of the common frameworks.
	strikingStyle = regexp.MustCompile(`(?i)line-through`)
	hidingStyle   = regexp.MustCompile(`(?i)(?:^|[\s;,{"'])(?:display["'\s]*:["'\s]*none|` +
		`(?:content-?)?visibility["'\s]*:["'\s]*(?:hidden|collapse)|color["'\s]*:["'\s]*transparent|` +
		`(?:opacity|font-?size)["'\s]*:["'\s]*0(?:\.0+)?[a-z%]*(?:$|[\s;,}"'!]))`)
	strikingClasses = strings.Fields("line-through strike strikethrough text-decoration-line-through")
	hidingClasses   = strings.Fields("d-none hidden hide invisible is-hidden sr-only visually-hidden")
	// responsiveClass may show at one width what another class hides.
	responsiveClass = regexp.MustCompile(`\b(?:sm|md|lg|xl|2xl):|\bd-(?:sm|md|lg|xl|xxl)-`)
)

// Conceals reports whether an element strikes out its content, and whether it hides it.
// An HTML element's name is in lower case, and so are the names of the attributes.
func Conceals(element string, attributes iter.Seq2[string, string]) (struck, hidden bool) {
	struck = slices.Contains(strikingTags, strings.ToLower(element))
	hidden = slices.Contains(hiddenTags, element)
	shut := element == "dialog"
	for name, value := range attributes {
		switch name {
		case "hidden":
			hidden = hidden || strings.ReplaceAll(value, " ", "") != "{false}" && value != "until-found"
		case "open":
			shut = false
		case "style":
			struck, hidden = struck || strikingStyle.MatchString(value), hidden || hidingStyle.MatchString(value)
		case "class", "classname":
			classes := strings.Fields(strings.Trim(value, "{}\"'` "))
			struck = struck || anyOf(classes, strikingClasses)
			hidden = hidden || anyOf(classes, hidingClasses) && !responsiveClass.MatchString(value)
		}
	}
	return struck, hidden || shut
}

func anyOf(names, among []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(among, name) })
}
