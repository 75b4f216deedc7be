package tie

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/value"
)

// match is a place that has a value.
type match struct {
	Place
	// series names the values that must keep the title's order with this one. It is empty if there are none.
	series string
	// role names the places that could have another value instead: those of clients, or of one setting's values.
	role string
}

// search finds values in a scenario.
type search struct {
	fields  []field
	clients model.Clients
}

const clientRole = "client"

// find lists the places of a value, in order.
func (s search) find(t Term) (found []match) {
	client, isClient := s.clients.Named(t.Text)
	for _, f := range s.fields {
		var ranges []page.Range
		m := match{Place: f.Place}
		if f.name != "" && !f.isName() {
			m.role = settingName(f.name)
		}
		switch {
		case isClient:
			ranges, m.series, m.role = s.findClient(client, f), clientRole, clientRole
		case t.Kind == value.Number:
			ranges, m.series, m.role = s.findNumber(t.Text, f), "number", ""
			if (value.Value{Text: t.Text}).IsRange() {
				m.series = "range"
			}
		default:
			ranges, m.series = s.findCode(t.Text, f)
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

// clientsIn lists the clients that a step runs, or that a Versions: line or a cell names.
func (s search) clientsIn(f field) []value.Value {
	if f.Part != StepText && f.Part != VersionsLine && (f.Part != Cell || !value.IsClient(f.text, s.clients.Names())) {
		return nil
	}
	return slices.DeleteFunc(value.Find(ownWords(f.text), nil, nil, s.clients.Names()), func(v value.Value) bool {
		return v.Kind != value.Client
	})
}

func (s search) findClient(client model.Client, f field) (ranges []page.Range) {
	for _, v := range s.clientsIn(f) {
		if other, _ := s.clients.Named(v.Text); client.Covers(other) {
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

var thousands = regexp.MustCompile(`^-?\d{1,3}(?:[,_]\d{3})+$`)

// plainNumber writes a number as steps do.
func plainNumber(text string) string {
	text = strings.NewReplacer("–", "-", "−", "-").Replace(strings.TrimPrefix(text, "v"))
	if thousands.MatchString(text) {
		return strings.NewReplacer(",", "", "_", "").Replace(text)
	}
	return text
}

var afterName = regexp.MustCompile(`([a-zA-Z]):`)

func (s search) findNumber(number string, f field) (ranges []page.Range) {
	var clients []string
	if f.Part == StepText { // where the 4 of Spark 4 is no number
		clients = s.clients.Names()
	}
	// A colon after a name only sets a number apart, as in host:9092.
	for _, v := range value.Find(afterName.ReplaceAllString(f.text, "$1 "), nil, nil, clients) {
		if v.Kind == value.Number && plainNumber(v.Text) == plainNumber(number) {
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

func (s search) findCode(code string, f field) (ranges []page.Range, series string) {
	whole := []page.Range{{End: len(f.text)}}
	name, given, isSetting := model.CutSetting(code)
	switch {
	case f.isName() && settingName(f.text) == settingName(code):
		return whole, "" // the rows of a table have no order
	case f.isName() && plainWord.MatchString(code):
		return nil, ""
	case isSetting && f.Column == 1 && settingName(f.name) == name && strings.Trim(f.text, `"'`) == strings.Trim(given, `"'`):
		return whole, name
	case (value.Value{Text: code}).IsRange() || thousands.MatchString(code) || strings.Trim(code, "-0123456789") == "":
		return s.findNumber(code, f), "number"
	}
	if !strings.Contains(f.text, opening.FindString(cmp.Or(name, code))) { // most fields need no closer look
		return nil, ""
	}
	pattern := regexp.QuoteMeta(code)
	switch call, isCall := strings.CutSuffix(code, "()"); {
	case isSetting && !f.isName():
		pattern += "|" + regexp.QuoteMeta(name) + `["']?\]?\s*[=:, ]\s*["']?(?i:` + regexp.QuoteMeta(strings.Trim(given, `"'`)) + ")"
	case isCall && f.program:
		pattern = regexp.QuoteMeta(call + "(")
	case f.program: // a command may have other arguments between these
		pattern = strings.ReplaceAll(pattern, " ", ` (?:(?:.|\\\n)*? )??`)
	}
	for _, at := range regexp.MustCompile(pattern).FindAllStringIndex(f.text, -1) {
		r := page.Range{Start: at[0], End: at[1]}
		if standsWhole(f, r) && (f.Part != StepText || !plainWord.MatchString(code) || isArgument(f.text, r)) {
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
	startsInside := value.InWord(firstRune(text)) && value.InWord(lastRune(strings.TrimRight(before, joiners))) ||
		strings.HasPrefix(text, "-") && (value.InWord(lastRune(before)) || strings.HasSuffix(before, "-"))
	endsInside := value.InWord(lastRune(text)) && value.InWord(firstRune(strings.TrimLeft(after, joiners)))
	chained := !f.program && (strings.HasSuffix(before, ").") || strings.HasSuffix(text, ")") && strings.HasPrefix(after, "."))
	return !startsInside && !endsInside && !chained
}

// isArgument reports whether a word of a step is in double quotes, or is its last, as in "it decodes to null".
func isArgument(step string, r page.Range) bool {
	return ownWords(step)[r.Start] == ' ' || r.End == len(strings.TrimSuffix(step, " with:"))
}

// rivals lists the places of a role that have another value than a match.
func (s search) rivals(m match, t Term) (rivals []Place) {
	client, _ := s.clients.Named(t.Text)
	own := s.fields[slices.IndexFunc(s.fields, func(f field) bool { return f.holds(m.Place) })]
	for _, f := range s.fields {
		switch {
		case m.role == clientRole && f.Part == StepText:
			for _, v := range s.clientsIn(f) {
				if other, _ := s.clients.Named(v.Text); !client.Covers(other) {
					rivals = append(rivals, Place{Part: StepText, Step: f.Step, Range: v.Range})
				}
			}
		case m.role != "" && f.Column > 0 && settingName(f.name) == m.role && f.text != own.text:
			f.End = len(f.text)
			rivals = append(rivals, f.Place)
		}
	}
	return rivals
}

// holds reports whether a place is in the field.
func (f field) holds(p Place) bool {
	p.Range = page.Range{}
	return p == f.Place
}
