package steps

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

const anyOrder, amongOthers = "in any order", "among other lines"

// expected is the output that a step wants.
type expected struct {
	judge history.Output
	// lines are as the feature or the page has them, and manner says how they count.
	lines  []string
	manner string
	// partial is true when other lines may stand beside them.
	partial bool
}

func (e expected) String() string {
	if e.manner == "" {
		return show(e.lines)
	}
	return e.manner + ":\n" + show(e.lines)
}

func eachIs(lines []string) (wanted []history.Line) {
	for _, line := range lines {
		wanted = append(wanted, history.Is(line))
	}
	return wanted
}

// expected is what the step wants. Placeholders are filled in the feature's own text, never in the page's.
func (c *call) expected(value func(string) string) (e expected, err error) {
	if c.has("shown") || c.has("outcome") {
		return expectShown(c.actor().program.shown, c.arg("how"))
	}
	filled := value
	if c.arg("test") == "matching" {
		filled = func(name string) string { return regexp.QuoteMeta(value(name)) }
	}
	text := fill(c.arg("line"), filled)
	switch {
	case c.Block != nil:
		text = strings.TrimSuffix(c.Block.Code, "\n")
	case c.DocString != nil:
		text = fill(*c.DocString, filled)
	}
	e = expected{manner: c.arg("how"), partial: c.arg("how") == amongOthers || c.has("one")}
	if text != "" {
		e.lines = strings.Split(text, "\n")
	}
	if e.partial && strings.TrimSpace(text) == "" {
		return e, errors.New("any output has this blank text among its lines, so the step could not fail")
	}
	wanted := eachIs(e.lines)
	switch c.arg("test") {
	case "containing":
		wanted = []history.Line{{Fits: func(line string) bool { return strings.Contains(line, text) }}}
	case "matching":
		wanted, err = patterns(e.lines)
	}
	if c.has("test") {
		e.manner = strings.TrimSpace(c.arg("one") + c.arg("many") + " " + c.arg("test") + " " + e.manner)
	}
	if e.partial {
		wanted = history.AmongOthers(wanted)
	}
	if e.judge = history.InOrder(wanted); c.arg("how") == anyOrder {
		e.judge = history.InAnyOrder(e.lines)
	}
	return e, err
}

// patterns each want a whole line. One at least must tell right from wrong.
func patterns(texts []string) (wanted []history.Line, err error) {
	const gibberish = "\uE001\uE002\uE003"
	telling := false
	for _, text := range texts {
		if _, err := regexp.Compile(text); err != nil {
			return nil, err
		}
		pattern, err := regexp.Compile(`^(?:` + strings.TrimSpace(text) + `)$`)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, history.Line{Fits: pattern.MatchString})
		telling = telling || !pattern.MatchString("") && !pattern.MatchString(gibberish)
	}
	if !telling {
		return nil, fmt.Errorf("the pattern %q matches a blank line or any text, so it proves nothing",
			strings.Join(texts, "\n"))
	}
	return wanted, nil
}

// expectShown wants the output of a console block, where an elision stands for any lines of one command.
func expectShown(shown []string, how string) (expected, error) {
	e, wanted := expected{lines: shown, manner: how}, eachIs(shown)
	for i, line := range shown {
		if slices.Contains(elision, line) {
			wanted[i] = history.Line{Fits: func(line string) bool { return line != testenv.Prompt }, Repeats: true}
			e.partial = true
		}
	}
	if e.judge = history.InOrder(wanted); how != anyOrder {
		return e, nil
	}
	if e.judge = history.InAnyOrder(shown); e.partial {
		return e, errors.New("the block leaves out some of its output, so its lines cannot be counted in any order")
	}
	return e, nil
}
