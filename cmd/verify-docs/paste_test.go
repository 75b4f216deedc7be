package main

// This command does what a user does with advice:
//
//	paste FILE CODE LEAD
//		Finds the one command in FILE, which may be stdout or stderr, that follows a match of the regexp LEAD and
//		runs to the end of its line. It gives that to sh as it is, and requires the exit code.

import (
	"regexp"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"
)

func cmdPaste(ts *testscript.TestScript, args []string) {
	lead, err := regexp.Compile(`(?m)(?:` + args[2] + `)(.+)$`)
	ts.Check(err)
	var found []string
	for _, match := range lead.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		found = append(found, match[len(match)-1])
	}
	if found = slices.Compact(found); len(found) != 1 {
		ts.Fatalf("want one command after %q, found %q", args[2], found)
	}
	ts.Logf("$ %s", found[0])
	cmdExits(ts, []string{"-raw", args[1], "sh", "-c", found[0]})
}
