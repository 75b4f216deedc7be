package mutate

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"verifydocs/internal/tie"
)

// oppositeValues are the values of settings and facts that come in pairs.
var oppositeValues = [][2]string{
	{"earliest", "latest"}, {"smallest", "largest"}, {"beginning", "end"}, {"true", "false"}, {"yes", "no"},
	{"read_committed", "read_uncommitted"}, {"failfast", "permissive"}, {"corrected", "legacy"},
	{"exception", "corrected"}, {"error", "earliest"}, {"none", "earliest"}, {"stored", "beginning"},
}

var (
	finalDigits = regexp.MustCompile(`(\d{1,18})(\D*)$`)
	// largeNumber is 100 or more, at the start of a text or as the value of a setting.
	largeNumber = regexp.MustCompile(`(^|=)0*[1-9]\d{2,17}(\D*)$`)
	// lastWord is the value of a setting, or the function in a call without arguments.
	lastWord = regexp.MustCompile(`([\pL_]+)(?:\(\))?$`)
)

// otherValue gives a text that says something else: its opposite, or its last number changed. An input that is
// a large number drops to 1, since one more would seldom matter. Failing all that, the text is misspelt,
// and so is not plausible.
func otherValue(text string, input bool) (other string, plausible bool) {
	if at := lastWord.FindStringSubmatchIndex(text); at != nil {
		if word := opposite(text[at[2]:at[3]]); word != "" {
			return text[:at[2]] + word + text[at[3]:], true
		}
	}
	switch {
	case input && largeNumber.MatchString(text):
		return largeNumber.ReplaceAllString(text, "${1}1${2}"), true
	case incremented(text) != "":
		return incremented(text), true
	case text == "nothing":
		return "1", true
	}
	return text + "x", false
}

// incremented adds one to the last number in a text, and keeps its leading zeros. It is empty if there is no number.
func incremented(text string) string {
	at := finalDigits.FindStringSubmatchIndex(text)
	if at == nil {
		return ""
	}
	n, _ := strconv.ParseInt(text[at[2]:at[3]], 10, 64)
	return fmt.Sprintf("%s%0*d%s", text[:at[2]], at[3]-at[2], n+1, text[at[4]:])
}

func opposite(word string) string {
	for _, pair := range oppositeValues {
		for i, side := range pair {
			switch word {
			case side:
				return pair[1-i]
			case strings.ToUpper(side):
				return strings.ToUpper(pair[1-i])
			case strings.ToUpper(side[:1]) + side[1:]:
				return strings.ToUpper(pair[1-i][:1]) + pair[1-i][1:]
			}
		}
	}
	return ""
}

// oppositeVerbs has, for each verb, one that cannot be true of the same consumer and records.
var oppositeVerbs = map[tie.Verb]tie.Verb{
	tie.StartsAtBeginning: tie.StartsAtEnd, tie.StartsAtEnd: tie.StartsAtBeginning,
	tie.Resumes: tie.StartsAtBeginning,
	tie.Reads:   tie.Skips, tie.Skips: tie.Reads, tie.Loses: tie.Repeats, tie.Repeats: tie.Loses,
	tie.Waits: tie.Fails, tie.Fails: tie.Waits,
}

// contraries lists the outcomes that are false if one is true: another verb, and its negation. A consumer that loses
// nothing may well repeat nothing too, so a negation has no other verb. No step negates a start.
func contraries(o tie.Outcome) (others []tie.Outcome) {
	if !o.Negated {
		others = append(others, tie.Outcome{Verb: oppositeVerbs[o.Verb]})
	}
	if o.Negated || !o.Verb.IsStart() {
		others = append(others, tie.Outcome{Verb: o.Verb, Negated: !o.Negated})
	}
	return others
}

// wording gives an outcome without its object.
func wording(o tie.Outcome) string {
	verb, rest, _ := strings.Cut(string(o.Verb), " ")
	switch {
	case !o.Negated:
		return string(o.Verb)
	case o.Verb.TakesRecords():
		return verb + " nothing"
	}
	return strings.TrimSpace("does not " + strings.TrimSuffix(verb, "s") + " " + rest)
}

// reword gives a step or a cell that ends in one outcome, with another in its place.
func reword(text string, old, other tie.Outcome) string {
	object := ""
	switch {
	case other.Negated:
	case other.Verb.TakesRecords() && !old.Negated:
		object = text[old.Words.End:]
	case other.Verb.TakesRecords():
		object = " 1"
	case other.Verb == tie.Fails:
		object = ` with "error"`
	case other.Verb == tie.Resumes:
		object = " at its commit"
	}
	return strings.TrimSuffix(text[:old.Words.Start], "does ") + wording(other) + object
}
