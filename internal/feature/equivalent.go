package feature

import (
	"regexp"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// equivalent is a comment that says why changing the line below it cannot fail the scenario.
type equivalent struct {
	line   int
	reason string
	used   bool
}

var equivalentComment = regexp.MustCompile(`(?i)^\s*#\s*equivalent\s*:(.*)$`)

// readEquivalents notes each such comment, with the comment lines that continue it.
func (r *reader) readEquivalents(comments []*messages.Comment) {
	r.equivalents = map[int]*equivalent{}
	for _, comment := range comments {
		line := lineOf(comment.Location)
		note, text := r.equivalents[line], strings.TrimLeft(comment.Text, " \t#")
		if match := equivalentComment.FindStringSubmatch(comment.Text); match != nil {
			if note == nil {
				note = &equivalent{line: line}
			}
			text = match[1]
		}
		if note != nil {
			note.reason = strings.TrimSpace(note.reason + " " + strings.TrimSpace(text))
			delete(r.equivalents, line)
			r.equivalents[line+1] = note
		}
	}
}

func (r *reader) equivalentAt(line int) string {
	if note := r.equivalents[line]; note != nil {
		return note.reason
	}
	return ""
}

func (r *reader) useEquivalents(step *messages.Step) {
	for lines := linesOf(step); lines.First <= lines.Last; lines.First++ {
		if note := r.equivalents[lines.First]; note != nil {
			note.used = true
		}
	}
}

func (r *reader) strayEquivalents() {
	for _, note := range r.equivalents {
		if note.reason == "" {
			r.fault(note.line, "# equivalent: comment gives no reason", "")
		} else if !note.used && !r.garbled {
			r.fault(note.line, "# equivalent: comment is not directly above a step or a row of a step's table", "")
		}
	}
}
