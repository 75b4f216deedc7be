package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/value"
)

// shapes name a value by its look. The first that matches wins.
var shapes = []struct {
	kind    value.Kind
	pattern *regexp.Regexp
	name    string
}{
	{value.Client, regexp.MustCompile(``), "client"},
	{value.Number, regexp.MustCompile(`^\d{4}-\d\d-\d\d`), "date"},
	{value.Number, regexp.MustCompile(`^v?\d+\.\d+\.\d+$|^v`), "version"},
	{value.Code, regexp.MustCompile(`^[\w.]+=[^=\s]+$`), "setting"},
	{value.Code, regexp.MustCompile(`^(?i:earliest|latest)$`), "policy"},
	{value.Code, regexp.MustCompile(`^\d{4}-\d\d-\d\d$`), "date"},
	{value.Code, regexp.MustCompile(`^(?:SASL_)?(?:SSL|PLAINTEXT)$`), "protocol"},
	{value.Code, regexp.MustCompile(`(?:Error|Exception)$|^[A-Z]*(?:_[A-Z]+)+$`), "error"},
	{value.Code, regexp.MustCompile(`^[a-z]+(?:[._][a-z]\w*|[A-Z]\w*)+$|^--?[a-zA-Z]`), "option"},
	{value.Code, regexp.MustCompile(`\)$`), "call"},
	{value.Code, regexp.MustCompile(`\w \w+ \w`), "message"},
	{value.Code, regexp.MustCompile(``), "value"},
}

var (
	// numbered is a noun that goes before its number, and counted a plural that follows one.
	numbered = regexp.MustCompile(
		`(?i)\b(partition|offset|record|step|version|port|epoch|lag|limit|year)s?(?: of| at| is)? $`)
	counted     = regexp.MustCompile(`^ ([a-z]{2,}[^\Wsiu]s|ms|[KMGT]i?B)\b`)
	numberRange = regexp.MustCompile(`^\d+[-–]\d+$`)
)

func nameFor(text string, v value.Value) string {
	for _, shape := range shapes {
		if shape.kind == v.Kind && shape.pattern.MatchString(v.Text) {
			return shape.name
		}
	}
	if noun := numbered.FindStringSubmatch(text[max(0, v.Start-20):v.Start]); noun != nil {
		if numberRange.MatchString(v.Text) {
			noun[1] += "s"
		}
		return strings.ToLower(noun[1])
	}
	if numberRange.MatchString(v.Text) {
		return "records"
	}
	if noun := counted.FindStringSubmatch(text[v.End:]); noun != nil {
		return noun[1]
	}
	return "number"
}

// markValues gives each value but a figure a mark. Values share a name only where that should run a scenario once
// for each: in a list of clients or of code spans.
func (w *wording) markValues() {
	uses := map[string]int{}
	values := slices.DeleteFunc(slices.Clone(w.values), func(v value.Value) bool { return v.Kind == value.Figure })
	for i, v := range values {
		name := nameFor(w.text, v)
		same := slices.IndexFunc(w.marks, func(m mark) bool { return w.at(m.Range) == v.Text })
		switch {
		case i > 0 && v.Kind != value.Number && nameFor(w.text, values[i-1]) == name &&
			isSeparator(w.text[values[i-1].End:v.Start]):
			name = w.marks[i-1].names[0]
		case same >= 0 && v.Kind != value.Number && !w.listed(same):
			name = w.marks[same].names[0]
		default:
			if uses[name]++; uses[name] > 1 {
				name = fmt.Sprint(name, uses[name])
			}
		}
		w.marks = append(w.marks, mark{v.Range, []string{name}})
	}
}

// listed reports whether a mark shares its name with one on other words.
func (w *wording) listed(i int) bool {
	return slices.ContainsFunc(w.marks, func(m mark) bool {
		return m.names[0] == w.marks[i].names[0] && w.at(m.Range) != w.at(w.marks[i].Range)
	})
}
