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
	// closedPart is what cannot leave a command open: an escape, a pair of quotes or a comment.
	closedPart = regexp.MustCompile(`(?s:\\.|'[^']*'|"(?:[^"\\]|\\.)*")|(?:^|\s)#.*`)
	openEnd    = regexp.MustCompile(`["']|(?:\\|\||&&)\s*$`)
)

// isElision reports whether a line of a console block stands for output that the page leaves out.
func isElision(line string) bool { return line == "..." || line == "…" || line == "[...]" }

// isOutput reports whether a line of what a console block shows is some output, and no prompt or elision.
func isOutput(line string) bool { return line != testenv.Prompt && !isElision(line) }

// isTranscript reports whether the block shows commands with their output, whatever kind of shell its label names.
func (s runnable) isTranscript() bool {
	return s.Word() == testenv.Console || s.Word() == "shell" && prompt.MatchString(strings.TrimSpace(s.Uncommented()))
}

// consoleCommand is a command of a console block, and the output that the block shows under it.
type consoleCommand struct {
	lines  []codeLine
	output []string
}

// takeTranscript keeps the output that a console block shows, and returns its commands as a script.
func (s *runnable) takeTranscript(lines []codeLine) (script []codeLine, err error) {
	commands, err := splitTranscript(lines)
	s.Language = testenv.Console
	for i, c := range commands {
		if c.showsColumns() {
			c.lines[0].text = callsLs.ReplaceAllString(c.lines[0].text, "${1}command ls$2")
		}
		shows := c.shows()
		if i+1 < len(commands) && looksAtStatus.MatchString(commands[i+1].lines[0].text) {
			shows = testenv.ShowsOutcome
		}
		c.lines[0].text = testenv.ShowPrompt + c.lines[0].text
		script, s.Commands = append(script, c.lines...), append(s.Commands, shows)
		s.shown = slices.Concat(s.shown, []string{testenv.Prompt}, c.output)
	}
	return script, err
}

var (
	looksAtStatus = regexp.MustCompile(`\$\{?(?:\?|PIPESTATUS)`)
	tellsOfError  = regexp.MustCompile(
		`(?:Error|Exception)\b|(?i:\b(?:error|fatal|failed|traceback|panic|usage|denied|invalid|no such|not found)\b)`)
	callsLs   = regexp.MustCompile(`((?:^|;|&&) *)ls( |;|$)`)
	columnGap = regexp.MustCompile(`\t|  `)
)

func (c consoleCommand) shows() testenv.Shown {
	switch {
	case len(c.output) == 0:
		return testenv.ShowsNothing
	case slices.ContainsFunc(c.output, isElision) && !slices.ContainsFunc(c.output, tellsOfError.MatchString):
		return testenv.ShowsPart
	}
	return testenv.ShowsOutcome
}

// showsColumns reports whether the block shows the output of ls in columns, as on a terminal, and not one name to a
// line.
func (c consoleCommand) showsColumns() bool {
	return callsLs.MatchString(c.lines[0].text) && slices.ContainsFunc(c.output, columnGap.MatchString)
}

// splitTranscript splits a console block into its commands.
func splitTranscript(lines []codeLine) (commands []consoleCommand, err error) {
	for i := 0; i < len(lines); {
		text := strings.TrimSpace(lines[i].text)
		switch {
		case prompt.MatchString(lines[i].text):
			c := consoleCommand{lines: readCommand(lines[i:])}
			commands, i = append(commands, c), i+len(c.lines)
			continue
		case text == "" || text == "^C" || isRemark(lines[i:]):
		case commands == nil:
			const reason = `a console block must begin with "$ " and a command: ` +
				`for commands alone, add "the example is in shell"`
			return nil, &blockFault{reason, lines[i].page}
		default:
			last := &commands[len(commands)-1]
			last.output = append(last.output, text)
		}
		i++
	}
	return commands, nil
}

// isRemark reports whether the lines begin with comments that introduce a command.
func isRemark(lines []codeLine) bool {
	next := slices.IndexFunc(lines, func(l codeLine) bool { return !strings.HasPrefix(l.text, "# ") })
	return next > 0 && prompt.MatchString(lines[next].text)
}

// readCommand takes the lines of the command that the first begins, without their prompts.
func readCommand(lines []codeLine) []codeLine {
	text := prompt.ReplaceAllString(lines[0].text, "")
	command := []codeLine{{text, lines[0].page}}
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
	return openEnd.MatchString(closedPart.ReplaceAllStringFunc(command, func(text string) string {
		if strings.HasPrefix(strings.TrimSpace(text), "#") {
			return ""
		}
		return "x"
	}))
}
