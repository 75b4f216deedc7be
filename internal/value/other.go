package value

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// opposites are the values of settings and facts that come in pairs.
var opposites = [][2]string{
	{"earliest", "latest"}, {"smallest", "largest"}, {"beginning", "end"}, {"true", "false"}, {"yes", "no"},
	{"read_committed", "read_uncommitted"}, {"failfast", "permissive"}, {"corrected", "legacy"},
	{"exception", "corrected"}, {"error", "earliest"}, {"none", "earliest"}, {"stored", "beginning"},
}

var (
	lastNumber = regexp.MustCompile(`(\d{1,18})(\D*)$`)
	// lastWord is the value of a setting, or the function in a call without arguments.
	lastWord = regexp.MustCompile(`([\pL_]+)(?:\(\))?$`)
)

// Other gives a text that says something else: its opposite, or its last number changed. An input that is
// a large number drops to 1, since one more would seldom matter. Failing all that, the text is misspelt,
// and so is not plausible.
func Other(text string, input bool) (other string, plausible bool) {
	if at := lastWord.FindStringSubmatchIndex(text); at != nil {
		if word := opposite(text[at[2]:at[3]]); word != "" {
			return text[:at[2]] + word + text[at[3]:], true
		}
	}
	if at := lastNumber.FindStringSubmatchIndex(text); at != nil {
		before, digits, after := text[:at[2]], text[at[2]:at[3]], text[at[4]:]
		n, _ := strconv.ParseInt(digits, 10, 64)
		if alone := before == "" || strings.HasSuffix(before, "="); input && alone && n >= 100 {
			return before + "1" + after, true
		}
		return fmt.Sprintf("%s%0*d%s", before, len(digits), n+1, after), true
	}
	if text == "nothing" {
		return "1", true
	}
	return text + "x", false
}

func opposite(word string) string {
	for _, pair := range opposites {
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
