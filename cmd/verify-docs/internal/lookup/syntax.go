package lookup

import (
	"regexp"
	"strings"

	"verifydocs/internal/lists"
)

// Syntax says how to read a text. Each pattern must mean the same in Go and in JavaScript.
type Syntax struct {
	// Noise leaves only what was said. It does not depend on line ends, which a search box loses.
	Noise []Rewrite `json:"noise"`
	// Name matches an identifier, and ErrorName one that names an error.
	Name      *regexp.Regexp `json:"name"`
	ErrorName *regexp.Regexp `json:"errorName"`
	// Acronyms are parted from the next word before Word is matched, and StandIns apply to the words in lower case.
	Acronyms []Rewrite      `json:"acronyms"`
	Word     *regexp.Regexp `json:"word"`
	StandIns []Rewrite      `json:"standIns"`
}

// A Rewrite replaces each match of a pattern.
type Rewrite struct {
	Pattern *regexp.Regexp `json:"pattern"`
	With    string         `json:"with"`
}

var syntax = Syntax{
	Noise: []Rewrite{
		// Colours go, and any white space becomes a space, even where JSON has escaped it.
		{regexp.MustCompile(`\x1b?\[[0-9;]+m\b|\x1b\[[0-9;]*m`), ""},
		{regexp.MustCompile(`(?:[\t\n\r \xa0]|\\[nrt])+`), " "},
		// The names in a frame are those of code, and not of the error. These are frames of the JVM and .NET, of
		// JavaScript, of Python and of Go.
		{regexp.MustCompile(`\bat [^ ().]+\.[^ ()]+\([^()]*\)(?: ~?\[[^ \]]*\])?`), " "},
		{regexp.MustCompile(`\bat (?:async |new )?(?:[^ ()]+ (?:\[as \w+\] )?\()?[^ ()]+:\d+:\d+\)?`), " "},
		{regexp.MustCompile(`File "[^"]*", line \d+(?:, in [^ ]+)?`), " "},
		{regexp.MustCompile(` [^ ]+\([^()]*\) [^ ]+\.go:\d+`), " "},
	},
	Name:      regexp.MustCompile(`_?[A-Za-z0-9]+(?:_[A-Za-z0-9]+)*`),
	ErrorName: regexp.MustCompile(`^[A-Z][A-Za-z0-9]+(?:Exception|Error)$`),
	// The names of errors are split, so that OFFSET_OUT_OF_RANGE is OffsetOutOfRange. Those of settings are not.
	Acronyms: []Rewrite{{regexp.MustCompile(`([A-Z])([A-Z][a-z])`), "$1 $2"}},
	Word:     regexp.MustCompile(`[a-z]+(?:[._][a-z]+)+|[A-Z]?[a-z]+|[A-Z]+|\d+`),
	// These differ from one case of an error to the next: an Avro type, and any number but an error code of five digits.
	StandIns: []Rewrite{
		{regexp.MustCompile(`\b(?:boolean|int|long|float|double|bytes|string|union|array|map|enum|fixed)\b`), "type"},
		{regexp.MustCompile(`\b(?:\d{1,4}|\d{6,})\b`), "#"},
	},
}

// read gives a text's words and then its whole names, each between spaces. The cause is the last name of an error,
// which in a trace is the root cause.
func (s Syntax) read(pasted string) (text, cause string) {
	said := rewrite(pasted, s.Noise)
	names := s.Name.FindAllString(said, -1)
	for _, name := range lists.Filter(names, s.ErrorName.MatchString) {
		cause = wholeName(name)
	}
	return spaced(append(s.words(said), lists.Map(names, wholeName)...)), cause
}

func (s Syntax) words(text string) []string {
	words := s.Word.FindAllString(rewrite(text, s.Acronyms), -1)
	return strings.Fields(rewrite(strings.ToLower(strings.Join(words, " ")), s.StandIns))
}

// wholeName marks a name, so that it equals no word.
func wholeName(name string) string { return "=" + strings.ToLower(name) }

func spaced(words []string) string { return " " + strings.Join(words, " ") + " " }

func rewrite(text string, rules []Rewrite) string {
	for _, r := range rules {
		text = r.Pattern.ReplaceAllString(text, r.With)
	}
	return text
}
