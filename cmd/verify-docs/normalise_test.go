package main

import (
	"regexp"
	"strings"
)

var (
	varying = []struct {
		pattern     *regexp.Regexp
		replacement string
	}{
		{regexp.MustCompile(`(?m)^(Slowest scenarios|Start-up):\n(.+\n)+\n`), ""},
		{regexp.MustCompile(`(?m)^- .*(\(first use only\)|: \d+ s so far|: done in \d+ s)\n`), ""},
		{regexp.MustCompile(`(?m)^(\[ *\d+/\d+\] \S+) +\d+\.\ds `), "$1 TIME "},
		{regexp.MustCompile(`\b([Tt]ook) \d+(\.\d+)? s\b`), "$1 TIME"},
		{regexp.MustCompile(`\b(127\.0\.0\.1|localhost):\d+`), "$1:PORT"},
		{regexp.MustCompile(`\bverify-docs-([a-z2-7]{12}|\d+)\b`), "verify-docs-RANDOM"},
	}
	softwareLine = regexp.MustCompile(`(?m)^( *ran on:|Brokers:|Clients:|- Kafka: using) .*`)
	versionWord  = regexp.MustCompile(` \d[^ ,)]*`)
)

// normalise takes out of a program's output what differs between runs: the tables of times, the notes on
// downloads, and the script's directory, times, ports, random names and versions, which become $WORK, TIME, PORT,
// RANDOM and VERSION.
func normalise(output, work string) string {
	output = strings.ReplaceAll(output, work, "$WORK")
	for _, v := range varying {
		output = v.pattern.ReplaceAllString(output, v.replacement)
	}
	return softwareLine.ReplaceAllStringFunc(output, func(line string) string {
		return versionWord.ReplaceAllString(line, " VERSION")
	})
}
