package steps

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// runValue stands for a value of the run, such as its broker's address, while a program is checked.
const runValue = "\uE000"

var (
	commentLine = regexp.MustCompile(`^\s*(?:#(?:\s|$)|//|/\*.*\*/\s*$)`)
	// addressPatterns each capture something that a client would connect to.
	addressPatterns = []*regexp.Regexp{
		// host:port, but not a slice, a format or a version
		regexp.MustCompile(`(?:^|[^\w.\[{])((?:localhost|[\w-]+(?:\.[\w-]+)+|\[[0-9a-fA-F:]*:[0-9a-fA-F:]*\]):\d{2,5}` +
			`|[A-Za-z][\w-]*:\d{4,5})(?:$|[^\w.]|\.(?:$|\D))`),
		regexp.MustCompile(`(?i)\b((?:https?|plaintext|ssl|sasl_\w+)://[^\s"'` + runValue + `]+)`),
		// a host without a port, where only a host can stand
		regexp.MustCompile(`(?i)(?:bootstrap[._-]servers?|metadata\.broker\.list|schema\.registry\.url)` +
			`["']?\s*[:=,]\s*\[?\s*["']([\w][^"']*)`),
		regexp.MustCompile(`(?i)(?:bootstrap\.servers|metadata\.broker\.list)=([\w][^\s"']*)`),
		regexp.MustCompile(`(?:BOOTSTRAP_SERVERS_CONFIG\s*(?:,|->)|(?:setBootstrapServers|SeedBrokers)\(|` +
			`\bbrokers["']?\s*:\s*\[|sarama\.New\w+\(\s*\[\]string\{|` +
			`bootstrap\.servers["'` + "`" + `]?\s+(?:->)?)\s*["'](\w[^"']*)`),
		regexp.MustCompile(`--(?:bootstrap-server|broker-list|brokers)[= ]+["']?(\w[^\s"']*)`),
		// a host after the run's credentials
		regexp.MustCompile(`://[^\s"'@]*@(\w[^\s"']*)`),
		regexp.MustCompile(runValue + `,([\w][\w-]*\.[\w.-]+|localhost)`),
	}
	kcatBroker = regexp.MustCompile(`(?:^|\s)-[A-Za-z]*?[br]\s*["']?([\w][^\s"']*)`)
	kcatCall   = regexp.MustCompile(`\b(?:kcat|kafkacat)\b[^|;]*`)
)

// foreignAddress finds an address that is not the run's own, in a program whose placeholders were filled with runValue.
// It guards against a page that has drifted, and is no sandbox.
func foreignAddress(code string) (address string, line int) {
	inKcat := false
	for i, text := range strings.Split(code, "\n") {
		if !inKcat && !mayHaveAddress(text) || commentLine.MatchString(text) {
			continue
		}
		for _, pattern := range addressPatterns {
			if found := pattern.FindStringSubmatch(text); found != nil {
				return found[1], i + 1
			}
		}
		if inKcat {
			text = "kcat " + text
		}
		calls := kcatCall.FindAllString(text, -1)
		for _, command := range calls {
			if found := kcatBroker.FindStringSubmatch(command); found != nil {
				return found[1], i + 1
			}
		}
		inKcat = len(calls) > 0 && strings.HasSuffix(calls[len(calls)-1], `\`)
	}
	return "", 0
}

var userInfo = regexp.MustCompile(`//[^@\s]*@`)

var (
	// pythonClient finds a client of kafka-python or aiokafka, or a class that may extend one.
	pythonClient = regexp.MustCompile(`(?s)\b(?:from|import) (?:aio)?kafka\b.*?Kafka(?:Consumer|Producer|AdminClient)\(`)
	pythonCall   = regexp.MustCompile(`\b(?:AIO)?Kafka(?:Consumer|Producer|AdminClient)\(`)
	goCall       = regexp.MustCompile(`kgo\.NewClient\(`)

	stringLiteral = regexp.MustCompile(`(?s:""".*?"""|'{3}.*?'{3})|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`")
)

// unaddressedClient finds a client that is given no address, and so would go to port 9092 of this machine.
// cure is the argument that gives it the run's. The code has no comments.
//
// A program must name the address somewhere, and each call must have it, or a variable that may hold it.
func unaddressedClient(code string) (cure string, line int) {
	if before, _, found := strings.Cut(code, "kgo.NewClient("); found {
		if line = 1 + strings.Count(before, "\n"); strings.Contains(code, "SeedBrokers(") {
			line = callWithout(code, goCall, func(argument string) bool {
				return strings.HasPrefix(argument, "kgo.SeedBrokers") || !strings.HasPrefix(argument, "kgo.")
			})
		}
		if line > 0 {
			return `kgo.SeedBrokers("{bootstrap}")`, line
		}
	}
	if !mayImportKafka(code) {
		return "", 0
	}
	if at := pythonClient.FindStringIndex(code); at != nil {
		if line = 1 + strings.Count(code[:at[1]], "\n"); strings.Contains(code, "bootstrap_servers") {
			line = callWithout(code, pythonCall, func(argument string) bool {
				return strings.HasPrefix(argument, "bootstrap_servers") || strings.HasPrefix(argument, "**")
			})
		}
		if line > 0 {
			return `bootstrap_servers="{bootstrap}"`, line
		}
	}
	return "", 0
}

// callWithout gives the line of the first call that has no argument which may be an address, or else 0.
func callWithout(code string, call *regexp.Regexp, mayBeAddress func(argument string) bool) int {
	code = stringLiteral.ReplaceAllStringFunc(code, func(literal string) string {
		return `""` + strings.Repeat("\n", strings.Count(literal, "\n"))
	})
	for _, at := range call.FindAllStringIndex(code, -1) {
		if given, closed := argumentsOf(code[at[1]:]); closed && !slices.ContainsFunc(given, mayBeAddress) {
			return 1 + strings.Count(code[:at[0]], "\n")
		}
	}
	return 0
}

// argumentsOf splits the arguments of a call, given the code after its opening bracket, with its strings emptied.
func argumentsOf(code string) (arguments []string, closed bool) {
	start, depth := 0, 0
	for i, r := range code {
		switch {
		case depth == 0 && (r == ',' || r == ')'):
			if argument := strings.TrimSpace(code[start:i]); argument != "" {
				arguments = append(arguments, argument)
			}
			if start = i + 1; r == ')' {
				return arguments, true
			}
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		}
	}
	return arguments, false
}

// checkAddresses refuses a program that could reach anything but the run's own servers.
func (s runnable) checkAddresses() error {
	code := s.Uncommented()
	if address, line := foreignAddress(code + "\n" + strings.Join(s.Args, " ")); address != "" {
		const reason = "the address %q would remain, so the code is not run: replace it with {bootstrap} or {registry}"
		return s.refusalAt(line, fmt.Sprintf(reason, userInfo.ReplaceAllString(address, "//")))
	}
	if cure, line := unaddressedClient(code); cure != "" {
		return s.refusalAt(line, "the client would use its default address, so the code is not run: give it "+cure)
	}
	return nil
}

// refusalAt places a reason on the page, if that line of the code comes from there.
func (s runnable) refusalAt(line int, reason string) error {
	if pageLine := s.pageLine(line); pageLine > 0 {
		return &blockFault{fmt.Sprintf("%s (%s:%d)", reason, s.block.Path, pageLine), pageLine}
	}
	return errors.New(reason)
}
