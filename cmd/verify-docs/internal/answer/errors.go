package answer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

// Lookup is what the guide has on an error.
type Lookup struct {
	// Good is false if nothing matches well. Sections then has those that share only common words with the error.
	Good     bool      `json:"good"`
	Sections []Section `json:"sections"`
}

// Section is a section in which a scenario has observed an error like the one that was given.
type Section struct {
	Link     string `json:"link"`
	Observed string `json:"observed"`
	// Says is the claim that the scenario proves.
	Says string `json:"says"`

	// score counts the words that the two errors share.
	score int
	good  bool
}

const mostSections = 6

// LookUp compares a pasted error with those that the guide's scenarios expect.
func LookUp(guide *claims.Guide, pasted string) *Lookup {
	text := " " + strings.Join(words(stackFrame.ReplaceAllString(pasted, "")), " ") + " "
	var found []Section
	for _, claim := range guide.Anchors {
		for _, observed := range namedErrors(claim) {
			if run := sharedRun(words(observed), text); run != nil {
				found = append(found, Section{
					Link: claim.Page + "#" + claim.Section, Observed: observed, Says: view.OneLine(claim.Quote.Text),
					score: len(run), good: distinctive(run),
				})
			}
		}
	}
	l := &Lookup{Good: slices.ContainsFunc(found, func(s Section) bool { return s.good }), Sections: []Section{}}
	slices.SortStableFunc(found, func(a, b Section) int { return cmp.Compare(b.score, a.score) })
	found = lists.Filter(found, func(s Section) bool { return s.good == l.Good })
	for _, same := range lists.Groups(found, func(s Section) string { return s.Link }) {
		l.Sections = append(l.Sections, same[0])
	}
	l.Sections = l.Sections[:min(len(l.Sections), mostSections)]
	return l
}

// namedErrors lists what the scenarios of a claim expect to fail with, if the claim itself has one of a scenario's
// errors. The other scenarios meet theirs on the way, as when they try a misspelt topic.
func namedErrors(claim *claims.Anchor) (all []string) {
	said := " " + strings.Join(words(claim.Quote.Text), " ") + " "
	for _, scenario := range claim.Scenarios {
		failing := lists.Filter(scenario.Steps, func(s model.Step) bool {
			return strings.HasPrefix(s.Argument("verb"), "fail") && s.Argument("text") != ""
		})
		expected := lists.Map(failing, func(s model.Step) string { return s.Argument("text") })
		if slices.ContainsFunc(expected, func(e string) bool {
			return strings.Contains(said, " "+strings.Join(words(e)[:min(len(words(e)), 4)], " ")+" ")
		}) {
			all = append(all, expected...)
		}
	}
	return all
}

var (
	// stackFrame is a line of a Java, JavaScript or Python trace, whose names are those of code and not of the error.
	stackFrame = regexp.MustCompile(`(?m)^\s*(at [\w$.<>/ ]+ ?\(.*\)( ~?\[.*\])?|File ".*", line \d+.*)\s*$`)
	word       = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	acronym    = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	avroTypes  = strings.Fields("boolean int long float double bytes string union array map enum fixed")
	// common are the words that errors of any kind have.
	common = strings.Fields(`# type a an the is are was has have be been not no of or and for to from at in with error
		exception failed invalid unexpected unknown found value field items offset timeout eof state malformed compatible
		supported null data too`)
)

// words splits names too, so that OFFSET_OUT_OF_RANGE is the same as OffsetOutOfRange. What differs from one case of an
// error to the next becomes a stand-in: an Avro type, and a number that is too short for an error code.
func words(text string) []string {
	return lists.Map(word.FindAllString(acronym.ReplaceAllString(text, "$1 $2"), -1), func(w string) string {
		switch w = strings.ToLower(w); {
		case w[0] <= '9' && len(w) != 5:
			return "#"
		case slices.Contains(avroTypes, w):
			return "type"
		}
		return w
	})
}

// sharedRun is the longest run of an error's words that a text has, if that is all of them or at least three in four.
func sharedRun(observed []string, text string) []string {
	shortest := min(len(observed), max(3, (3*len(observed)+3)/4), 5)
	for length := len(observed); length >= max(1, shortest); length-- {
		for start := 0; start+length <= len(observed); start++ {
			if run := observed[start : start+length]; strings.Contains(text, " "+strings.Join(run, " ")+" ") {
				return run
			}
		}
	}
	return nil
}

func distinctive(run []string) bool {
	rare := lists.Filter(run, func(w string) bool { return !slices.Contains(common, w) })
	return len(rare) > 0 && len(run) > 1 || len(rare) == 1 && rare[0][0] <= '9'
}

func (l *Lookup) text() string {
	lines := []string{"The guide has this error in:"}
	switch {
	case len(l.Sections) == 0:
		return "Nothing in the guide matches this error well. To look at the cluster, give -b, -t and -g."
	case !l.Good:
		lines[0] = "Nothing in the guide matches this error well. These have only common words of it:"
	}
	for _, s := range l.Sections {
		lines = append(lines, "\n"+s.Link, wrap("  ", "Observed: "+s.Observed), wrap("  ", suggest.Clip(s.Says, 280)))
	}
	return strings.Join(lines, "\n")
}
