package steps

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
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
	// err says why no step may want this.
	err error
}

func (e *expected) String() string {
	if e.manner == "" {
		return show(e.lines)
	}
	return e.manner + ":\n" + show(e.lines)
}

func show(lines []string) string {
	return cmp.Or(strings.Join(each(lines[:min(len(lines), 200)], strings.TrimSpace), "\n"), "nothing")
}

// expect wants the lines of a text. test is "containing" or "matching", or empty if each line must be just so.
func expect(text, test, how string) *expected {
	e := &expected{manner: how, partial: how == amongOthers}
	if text != "" {
		e.lines = strings.Split(text, "\n")
	}
	wanted := each(e.lines, history.Is)
	switch {
	case e.partial && strings.TrimSpace(text) == "":
		e.err = errors.New("any output has this blank text among its lines, so the step could not fail")
	case test == "containing":
		wanted = []history.Line{{Fits: func(line string) bool { return strings.Contains(line, text) }}}
	case test == "matching":
		wanted, e.err = patterns(e.lines)
	}
	if e.partial {
		wanted = history.AmongOthers(wanted)
	}
	if e.judge = history.InOrder(wanted); how == anyOrder {
		e.judge = history.InAnyOrder(e.lines)
	}
	return e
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
func expectShown(shown []string, how string) *expected {
	e, wanted := &expected{lines: shown, manner: how}, each(shown, history.Is)
	for i, line := range shown {
		if isElision(line) {
			wanted[i] = history.Line{Fits: func(line string) bool { return line != testenv.Prompt }, Repeats: true}
			e.partial = true
		}
	}
	if e.judge = history.InOrder(wanted); how == anyOrder {
		e.judge = history.InAnyOrder(shown)
	}
	if how == anyOrder && e.partial {
		e.err = errors.New("the block leaves out some of its output, so its lines cannot be counted in any order")
	}
	return e
}
