package steps

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv"
)

var (
	prompt = regexp.MustCompile(`^\s*(?:\(\S+\) )?(?:[\w.-]+@[\w.-]+\S*)?\$(?: |$)`)
	// secondPrompt may stand before the later lines of a command.
	secondPrompt = regexp.MustCompile(`^>(?: |$)`)
	hereDocument = regexp.MustCompile(`(?:^|[^<])<<-?\s*["'\\]?([A-Za-z_]\w*)`)
	// finished is what cannot leave a command open: an escape, a pair of quotes or a comment.
	finished   = regexp.MustCompile(`(?s:\\.|'[^']*'|"(?:[^"\\]|\\.)*")|(?:^|\s)#.*`)
	unfinished = regexp.MustCompile(`["']|(?:\\|\||&&)\s*$`)
)

// elision stands in a console block for output that the page leaves out.
var elision = []string{"...", "…", "[...]"}

// isSession reports whether the block shows commands with their output, whatever kind of shell its label names.
func (s source) isSession() bool {
	return s.Word() == testenv.Console || s.Word() == "shell" && prompt.MatchString(strings.TrimSpace(s.Uncommented()))
}

// splitSession parts a console block into a script, and the output that it shows with a prompt for each command.
func splitSession(lines []codeLine) (script []codeLine, shown []string, err error) {
	for i := 0; i < len(lines); {
		text := strings.TrimSpace(lines[i].text)
		switch {
		case prompt.MatchString(lines[i].text):
			command := readCommand(lines[i:])
			script, shown, i = append(script, command...), append(shown, testenv.Prompt), i+len(command)
			continue
		case text == "" || text == "^C" || isRemark(lines[i:]):
		case script == nil:
			const reason = `a console block must begin with "$ " and a command: ` +
				`for commands alone, add "the example is in shell"`
			return nil, nil, &blockFault{reason, lines[i].page}
		default:
			shown = append(shown, text)
		}
		i++
	}
	return script, shown, nil
}

// isRemark reports whether the lines begin with comments that introduce a command.
func isRemark(lines []codeLine) bool {
	next := slices.IndexFunc(lines, func(l codeLine) bool { return !strings.HasPrefix(l.text, "# ") })
	return next > 0 && prompt.MatchString(lines[next].text)
}

// readCommand takes the lines of the command that the first begins, without their prompts.
func readCommand(lines []codeLine) []codeLine {
	text := prompt.ReplaceAllString(lines[0].text, "")
	command := []codeLine{{testenv.ShowPrompt + text, lines[0].page}}
	for _, line := range lines[1:] {
		continues := secondPrompt.MatchString(line.text) && compound.MatchString(text)
		if !continues && !isOpen(text) {
			break
		}
		// After a backslash, "> file" is a redirection.
		if !strings.HasSuffix(text, `\`) || !redirection.MatchString(line.text) {
			line.text = secondPrompt.ReplaceAllString(line.text, "")
		}
		command, text = append(command, line), text+"\n"+line.text
	}
	return command
}

var (
	compound    = regexp.MustCompile(`^(?:for|while|until|if|case)\b`)
	redirection = regexp.MustCompile(`^> [\w/.][\w/.-]*$`)
)

// isOpen reports whether a shell would ask for another line.
func isOpen(command string) bool {
	if found := hereDocument.FindStringSubmatch(command); found != nil {
		return strings.TrimSpace(command[strings.LastIndex(command, "\n")+1:]) != found[1]
	}
	return unfinished.MatchString(finished.ReplaceAllStringFunc(command, func(text string) string {
		if strings.HasPrefix(strings.TrimSpace(text), "#") {
			return ""
		}
		return "x"
	}))
}
