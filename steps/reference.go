package steps

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"verifydocs/internal/lists"
	"verifydocs/testenv"
)

// term is a word in capitals that stands for several forms in a usage.
type term struct {
	name  string
	forms []string // each written as a usage is
}

var terms = []term{
	{"CONSUMER", []string{`the consumer ["NAME"]`, `"NAME"`}},
	{"PROGRAM", []string{`the example ["NAME"]`, `the script ["NAME"]`}},
	{"SUBJECT", []string{`it`, `CONSUMER`, `PROGRAM`, `group "GROUP"`}},
	{"OFFSET", []string{`N`, `BEGINNING`, `END`, `STORED`, `TAIL(N)`}},
	{"PLACE", []string{
		`at offset N`, `N bytes below the latest offset`, `at the earliest offset`, `inside the first document`,
		`just after the first document`, `near the head`, `past the head`,
	}},
}

// referenceText has the parts of the reference that are about no single step. A template that is named after a section
// is that section's introduction.
//
//go:embed reference.tmpl
var referenceText string

// introduction gives the text of one of those templates, or nothing.
func introduction(name string) string {
	all := template.Must(template.New("").Funcs(template.FuncMap{"seconds": seconds, "oneOf": oneOf}).Parse(referenceText))
	if all.Lookup(name) == nil {
		return ""
	}
	var contents []string
	for _, section := range sections(definitions()) {
		title := section[0].section
		contents = append(contents, fmt.Sprintf("[%s](#%s)", title, strings.ToLower(strings.ReplaceAll(title, " ", "-"))))
	}
	var text strings.Builder
	err := all.Option("missingkey=error").ExecuteTemplate(&text, name, map[string]any{
		"Sections": contents, "Terms": explain(terms), "Handlers": clientWords(testenv.Client.HasHandler),
		"NoticeTime": noticeTime, "HoldingLinger": testenv.HoldingLinger, "ArrivalSlack": testenv.ArrivalSlack,
		"DefaultGroup": defaultGroup,
	})
	if err != nil {
		panic(err) // the template and its data are fixed, and a test renders all of it
	}
	return strings.TrimSpace(text.String()) + "\n\n"
}

// Reference gives the reference of the built-in steps, as Markdown. With words, it gives only the steps that mention
// them all, or nothing if there is none.
func Reference(words ...string) string {
	var text strings.Builder
	found := lists.Filter(definitions(), func(d *definition) bool { return Mentions(d.section+"\n"+d.entry(), words) })
	for _, section := range sections(found) {
		title := section[0].section
		fmt.Fprintf(&text, "## %s\n\n", title)
		if Mentions(title, words) {
			text.WriteString(introduction(title))
		}
		for _, d := range section {
			text.WriteString(d.entry())
		}
	}
	if len(words) == 0 {
		return introduction("opening") + text.String()
	}
	return explain(termsIn(lists.Map(found, func(d *definition) string { return d.Usage }))) + text.String()
}

// Mentions reports whether a text has each of the words, in any case, if only as part of a longer one.
func Mentions(text string, words []string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
}

func sections(all []*definition) [][]*definition {
	return lists.Groups(all, func(d *definition) string { return d.section })
}

func (d *definition) entry() string {
	text := fmt.Sprintf("### `%s`\n\n```gherkin\n%s %s\n```\n\n%s\n\n",
		d.Usage, d.keyword, strings.Join(d.doc.examples(), "\nAnd "), d.doc.meaning)
	if d.doc.rows != nil {
		text += "Rows: " + listed(d.doc.rows) + ".\n\n"
	}
	return text
}

var capitals = regexp.MustCompile(`[A-Z]+`)

// termsIn gives the terms that a reader of these usages needs. A term's forms may use those that come before it.
func termsIn(usages []string) (needed []term) {
	for _, t := range slices.Backward(terms) {
		if slices.Contains(capitals.FindAllString(strings.Join(usages, " "), -1), t.name) {
			needed, usages = slices.Insert(needed, 0, t), append(usages, t.forms...)
		}
	}
	return needed
}

func explain(terms []term) (text string) {
	for _, t := range terms {
		text += fmt.Sprintf("- %s is %s.\n", t.name, oneOf(t.forms))
	}
	if text != "" {
		text += "\n"
	}
	return text
}

// builtInClients leaves out a repository's own, since only a running driver can say what one of those can do.
func builtInClients(can func(testenv.Client) bool) []testenv.Client {
	return lists.Filter(testenv.Clients(), func(c testenv.Client) bool { return !c.IsOwn() && can(c) })
}

func consumes(c testenv.Client) bool        { return c.Consumer }
func assigns(c testenv.Client) bool         { return c.Assigns }
func produces(c testenv.Client) bool        { return c.Producer }
func reportsDefaults(c testenv.Client) bool { return c.VetDefaults() == nil }

func clientWords(can func(testenv.Client) bool) []string {
	return slices.Concat(lists.Map(builtInClients(can), testenv.Client.ConsumerWords)...)
}

func clientForms() (all []string) {
	for _, c := range builtInClients(consumes) {
		all = append(all, lists.Map(c.Forms(), func(form string) string { return c.Word + " " + form })...)
	}
	return all
}

func decoderWords(asksRegistry bool) []string {
	decoders := builtInClients(func(c testenv.Client) bool { return c.Decoder && c.AsksRegistry() == asksRegistry })
	return slices.Concat(lists.Map(decoders, testenv.Client.Words)...)
}

// listed gives "`a`, `b`, `c`".
func listed(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

// oneOf gives "`a`, `b` or `c`", with each word once.
func oneOf(words []string) string {
	words = lists.Map(lists.Groups(words, func(w string) string { return w }), func(same []string) string { return same[0] })
	if len(words) == 1 {
		return listed(words)
	}
	return listed(words[:len(words)-1]) + " or " + listed(words[len(words)-1:])
}

func seconds(d time.Duration) string { return fmt.Sprint(d.Seconds(), " seconds") }
