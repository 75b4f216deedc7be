package page

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// element is an element of HTML or a component, in either format.
type element struct {
	// name is in lower case, unless it is a component's.
	name string
	// A value that is a JSX expression keeps its braces. A JSX spread, such as {...props}, has an empty key.
	attributes []html.Attribute
	// empty is true if there is nothing between the element's two tags, or if it has no closing tag.
	empty bool
}

func (e element) index(key string) int {
	return slices.IndexFunc(e.attributes, func(a html.Attribute) bool { return strings.EqualFold(a.Key, key) })
}

func (e element) has(key string) bool { return e.index(key) >= 0 }

func (e element) value(key string) string {
	if i := e.index(key); i >= 0 {
		return e.attributes[i].Val
	}
	return ""
}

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
	// responsiveClass applies at some screen widths only, so it may show an element that another class hides.
	responsiveClass = regexp.MustCompile(`\b(?:sm|md|lg|xl|2xl):|\bd-(?:sm|md|lg|xl|xxl)-`)
)

// conceals reports whether the element strikes out its content, and whether it hides it.
func (e element) conceals() (struck, hidden bool) {
	struck = slices.Contains(strikingTags, strings.ToLower(e.name))
	hidden = slices.Contains(hiddenTags, e.name) || e.name == "dialog" && !e.has("open")
	for _, a := range e.attributes {
		switch strings.ToLower(a.Key) {
		case "hidden":
			hidden = hidden || strings.ReplaceAll(a.Val, " ", "") != "{false}" && a.Val != "until-found"
		case "style":
			struck, hidden = struck || strikingStyle.MatchString(a.Val), hidden || hidingStyle.MatchString(a.Val)
		case "class", "classname":
			for class := range strings.FieldsSeq(strings.Trim(a.Val, "{}\"'` ")) {
				struck = struck || slices.Contains(strikingClasses, class)
				hidden = hidden || slices.Contains(hidingClasses, class) && !responsiveClass.MatchString(a.Val)
			}
		}
	}
	return struck, hidden
}

// hidesItself reports whether its attributes hide the element. A <video> without those hides only its content.
func (e element) hidesItself() bool {
	_, hidden := element{attributes: e.attributes}.conceals()
	return hidden
}

// A figure is something in running text that a reader sees and that is not words: an image, an icon, a checkbox, or
// the tag of a component or shortcode.
type figure struct {
	// markup is canonical: it is the same however the page spells the figure, and as Markdown it parses to this figure.
	markup string
	// opens is true of a tag that wraps the words after it.
	opens bool

	isImage             bool
	source, description string
}

func image(description, source string) *figure {
	description = Literal(description)
	markup := "![" + escapeMarkdown(description) + "](" + abridge(inAddress.Replace(source)) + ")"
	return &figure{markup: markup, isImage: true, source: source, description: description}
}

// inAddress encodes what Markdown would not read as part of an image's address.
var inAddress = strings.NewReplacer(" ", "%20", "\n", "%20", "\t", "%20", "(", "%28", ")", "%29",
	"<", "%3C", ">", "%3E", `\`, "%5C")

func checkbox(checked bool) *figure {
	if checked {
		return &figure{markup: "[x]"}
	}
	return &figure{markup: "[ ]"}
}

func closingTag(name string) *figure { return &figure{markup: "</" + name + ">"} }

// digest is a short hash of text.
func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// abridge shortens a value that no one would want in a quote, such as the data of an image.
func abridge(value string) string {
	const longest, kept = 200, 30
	if len(value) <= longest {
		return value
	}
	return strings.ToValidUTF8(value[:kept], "") + "~" + digest(value)
}

var (
	// embeddingTags are the elements that draw something of their own in place of their content.
	embeddingTags = strings.Fields("audio canvas embed iframe input meter object progress source video")
	// iconTags are the elements that a style sheet may draw as an icon when they are empty.
	iconTags = strings.Fields("b div em i span")
)

// figure gives the figure of an HTML element that draws an image, an icon, a form control or media, and otherwise nil.
func (e element) figure() *figure {
	isAnchor := e.name != "i" && e.has("id")
	switch kind := strings.ToLower(e.value("type")); {
	case e.name == "img":
		return image(e.value("alt"), cmp.Or(e.value("src"), e.value("data-src"), e.value("srcset")))
	case e.name == "input" && kind == "checkbox" && !strings.HasPrefix(e.value("checked"), "{"):
		return checkbox(e.has("checked") || e.has("defaultChecked"))
	case slices.Contains(embeddingTags, e.name) && kind != "hidden":
		e.empty = true
		return e.tag()
	case slices.Contains(iconTags, e.name) && e.empty && !isAnchor && slices.ContainsFunc(e.attributes, affectsLook):
		return e.tag()
	}
	return nil
}

// tag gives the element's opening tag as a figure, with its attributes sorted.
func (e element) tag() *figure {
	var attributes []string
	for _, a := range e.attributes {
		switch {
		case !affectsLook(a):
		case a.Key == "" || a.Val == "":
			attributes = append(attributes, " "+a.Key+a.Val)
		case strings.HasPrefix(a.Val, "{") && strings.HasSuffix(a.Val, "}"):
			attributes = append(attributes, " "+a.Key+"="+a.Val)
		default:
			attributes = append(attributes, " "+a.Key+`="`+abridge(inQuotes.Replace(a.Val))+`"`)
		}
	}
	slices.Sort(attributes)
	markup := "<" + e.name + strings.Join(attributes, "")
	if e.empty {
		return &figure{markup: markup + " />"}
	}
	return &figure{markup: markup + ">", opens: true}
}

var inQuotes = strings.NewReplacer("&", "&amp;", `"`, "&quot;")

// affectsLook is false for an attribute that changes nothing on the screen, or that a framework adds to scope styles.
func affectsLook(a html.Attribute) bool {
	isScope := strings.HasPrefix(a.Key, "data-v-") || strings.HasPrefix(a.Key, "data-astro-")
	return !isScope && a.Key != "aria-hidden" && a.Key != offsetAttribute
}
