package tie

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"verifydocs/internal/memo"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// hit is a place that has a value.
type hit struct {
	field // with the range of the value
	// series names the values that must keep the title's order with this one. It is empty if there are none.
	series string
	// role names the places that could have another value instead: those of clients, or of one setting's values.
	role string
}

const clientRole = "client"

// find lists the places of a value, in order.
func (c *checker) find(t Term) (found []hit) {
	client, isClient := c.clients.Named(t.Text)
	code := readCode(t.Text)
	for _, f := range c.fields {
		var ranges []page.Range
		m := hit{field: f}
		if f.name != "" && !f.isName() {
			m.role = settingName(f.name)
		}
		switch {
		case isClient:
			ranges, m.series, m.role = c.findClient(client, f), clientRole, clientRole
		case t.Kind == Number:
			ranges, m.series, m.role = c.findNumber(t.Text, f), "number", ""
			if IsRange(t.Text) {
				m.series = "range"
			}
		default:
			ranges, m.series = c.findCode(code, f)
		}
		if f.program || f.Step < 0 {
			m.series, m.role = "", ""
		}
		for _, m.Range = range ranges {
			found = append(found, m)
		}
	}
	return found
}

// clientsIn lists the clients that a step runs, or that a Versions: line or a cell names. The language of a script
// may be the name of a client, as Java is.
func (c *checker) clientsIn(f field) (clients []Term) {
	var within []page.Range
	switch {
	case f.Part == StepText:
		arguments := c.steps[f.Step].Arguments
		if arguments["client"].End+arguments["language"].End == 0 {
			return nil
		}
		within = []page.Range{page.Range(arguments["client"]), page.Range(arguments["language"])}
	case f.Part == VersionsLine, f.Part == Cell && IsClient(f.text, c.names):
		within = []page.Range{{End: len(f.text)}}
	default:
		return nil
	}
	return slices.DeleteFunc(Values(f.text, nil, nil, c.names), func(v Term) bool {
		return v.Kind != Client || !Overlaps(v.Range, within...)
	})
}

func (c *checker) findClient(client model.Client, f field) (ranges []page.Range) {
	for _, v := range c.clientsIn(f) {
		if other, _ := c.clients.Named(v.Text); client.Covers(other) {
			ranges = append(ranges, v.Range)
		}
	}
	for _, sign := range client.Code {
		if at := strings.Index(f.text, sign); at >= 0 && f.program {
			ranges = append(ranges, page.Range{Start: at, End: at + len(sign)})
		}
	}
	return ranges
}

var (
	thousands = regexp.MustCompile(`^-?\d{1,3}(?:[,_]\d{3})+$`)
	hyphens   = strings.NewReplacer("–", "-", "−", "-")
	undivided = strings.NewReplacer(",", "", "_", "")
)

// plainNumber writes a number as steps do.
func plainNumber(text string) string {
	text = hyphens.Replace(strings.TrimPrefix(text, "v"))
	if thousands.MatchString(text) {
		return undivided.Replace(text)
	}
	return text
}

var afterName = regexp.MustCompile(`([a-zA-Z]):`)

func (c *checker) findNumber(number string, f field) (ranges []page.Range) {
	if !strings.ContainsFunc(f.text, unicode.IsNumber) {
		return nil
	}
	var clients []string
	if f.Part == StepText { // where the 4 of Spark 4 is no number
		clients = c.names
	}
	// A colon after a name only sets a number apart, as in host:9092.
	for _, v := range Values(afterName.ReplaceAllString(f.text, "$1 "), nil, nil, clients) {
		if v.Kind == Number && plainNumber(v.Text) == plainNumber(number) {
			ranges = append(ranges, v.Range)
		}
	}
	return ranges
}

// settingName leaves out what may come with the name of a setting: kcat's flag, or the brackets of a call.
func settingName(name string) string {
	return strings.TrimSuffix(strings.TrimPrefix(name, "-X "), "()")
}

var (
	plainWord = regexp.MustCompile(`^[a-z]+$`)
	opening   = regexp.MustCompile(`^[^ (]*`)
)

// codeSpan is a code span of a title, with what decides how steps may have it.
type codeSpan struct {
	text string
	// name and given are those of a setting.
	name, given                 string
	isSetting, isNumber, isWord bool
	// opening stands in any field that has the span.
	opening string
}

// A span is looked for in every field of every scenario of its outline.
var (
	readCode = memo.Of(4096, func(text string) codeSpan {
		code := codeSpan{text: text, isWord: plainWord.MatchString(text)}
		code.name, code.given, code.isSetting = model.CutSetting(text)
		code.given = strings.Trim(code.given, `"'`)
		code.isNumber = IsRange(text) || thousands.MatchString(text) || strings.Trim(text, "-0123456789") == ""
		code.opening = opening.FindString(cmp.Or(code.name, text))
		return code
	})
	compiled = memo.Of(1024, regexp.MustCompile)
)

func (c *checker) findCode(code codeSpan, f field) (ranges []page.Range, series string) {
	switch {
	case f.isName() && settingName(f.text) == settingName(code.text):
		return []page.Range{{End: len(f.text)}}, "" // the rows of a table have no order
	case f.isName() && code.isWord:
		return nil, ""
	case code.isSetting && f.Column == 1 && settingName(f.name) == code.name && strings.Trim(f.text, `"'`) == code.given:
		return []page.Range{{End: len(f.text)}}, code.name
	case code.isNumber:
		return c.findNumber(code.text, f), "number"
	case !strings.Contains(f.text, code.opening): // most fields need no closer look
		return nil, ""
	}
	pattern := regexp.QuoteMeta(code.text)
	switch call, isCall := strings.CutSuffix(code.text, "()"); {
	case code.isSetting && !f.isName():
		pattern += "|" + regexp.QuoteMeta(code.name) + `["']?\]?\s*[=:, ]\s*["']?(?i:` + regexp.QuoteMeta(code.given) + ")"
	case isCall && f.program:
		pattern = regexp.QuoteMeta(call + "(")
	case f.program: // a command may have other arguments between these
		pattern = strings.ReplaceAll(pattern, " ", ` (?:(?:.|\\\n)*? )??`)
	}
	for _, at := range compiled(pattern).FindAllStringIndex(f.text, -1) {
		r := page.Range{Start: at[0], End: at[1]}
		if standsWhole(f, r) && (f.Part != StepText || !code.isWord || isArgument(f.text, r)) {
			ranges = append(ranges, r)
		}
	}
	if f.Part == Cell {
		return ranges, "cell"
	}
	return ranges, "code"
}

// standsWhole reports whether some text is no mere piece of a longer word or name. In code, a name may follow a dot.
func standsWhole(f field, r page.Range) bool {
	before, text, after := f.text[:r.Start], f.text[r.Start:r.End], f.text[r.End:]
	joiners := "-"
	if f.Part == Cell && f.Column == 0 {
		joiners = ".-"
	}
	startsInside := inWord(firstRune(text)) && inWord(lastRune(strings.TrimRight(before, joiners))) ||
		strings.HasPrefix(text, "-") && (inWord(lastRune(before)) || strings.HasSuffix(before, "-"))
	endsInside := inWord(lastRune(text)) && inWord(firstRune(strings.TrimLeft(after, joiners)))
	chained := !f.program &&
		(strings.HasSuffix(before, ").") || strings.HasSuffix(text, ")") && strings.HasPrefix(after, "."))
	return !startsInside && !endsInside && !chained
}

// isArgument reports whether a word of a step is in double quotes, or is its last, as in "it decodes to null".
func isArgument(step string, r page.Range) bool {
	return OwnWords(step)[r.Start] == ' ' || r.End == len(strings.TrimSuffix(step, " with:"))
}

// rivals lists the places of a role that have another value than a hit.
func (c *checker) rivals(m hit, t Term) (rivals []Place) {
	client, _ := c.clients.Named(t.Text)
	for _, f := range c.fields {
		switch {
		case m.role == clientRole && f.Part == StepText:
			for _, v := range c.clientsIn(f) {
				if other, _ := c.clients.Named(v.Text); !client.Covers(other) {
					rivals = append(rivals, Place{Part: StepText, Step: f.Step, Range: v.Range})
				}
			}
		case m.role != "" && f.Column > 0 && settingName(f.name) == m.role && f.text != m.text:
			f.End = len(f.text)
			rivals = append(rivals, f.Place)
		}
	}
	return rivals
}
