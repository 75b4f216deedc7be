package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/itchyny/gojq"
	"github.com/rogpeppe/go-internal/testscript"

	"verifydocs/docs"
	"verifydocs/features"
)

func cmdGuide(ts *testscript.TestScript, _ []string) {
	ts.Check(os.CopyFS(ts.MkAbs("docs"), docs.FS))
	ts.Check(os.CopyFS(ts.MkAbs("features"), features.FS))
}

func cmdProject(ts *testscript.TestScript, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(filepath.Join(args[1:]...)), os.DirFS(filepath.Join("testdata/projects", args[0]))))
}

func cmdScenario(ts *testscript.TestScript, args []string) {
	const project = "testdata/projects/one-claim"
	if _, err := os.Stat(ts.MkAbs("docs")); err != nil {
		ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(project)))
	}
	feature, err := os.ReadFile(project + "/features/f.feature")
	ts.Check(err)
	head, _, _ := strings.Cut(string(feature), "      Given")
	ts.Check(os.WriteFile(ts.MkAbs("features/f.feature"), []byte(head+ts.ReadFile(args[0])), 0o644))
}

func cmdReplace(ts *testscript.TestScript, args []string) {
	text := ts.ReadFile(args[0])
	old, replacement := strings.ReplaceAll(args[1], `\n`, "\n"), strings.ReplaceAll(args[2], `\n`, "\n")
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, replacement)), 0o644))
}

func cmdJSON(ts *testscript.TestScript, args []string) {
	values := query(ts, args[0], args[1])
	if len(args) == 2 {
		fmt.Fprintln(ts.Stdout(), strings.Join(values, "\n"))
		return
	}
	if got, want := strings.Join(values, " "), strings.Join(args[2:], " "); got != want {
		ts.Fatalf("got %q, want %q", got, want)
	}
}

// query gives the values of a jq filter on a file.
func query(ts *testscript.TestScript, file, filter string) (values []string) {
	var input any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(file)), &input))
	parsed, err := gojq.Parse("def ran: .claims[].scenarios[]? | select(.left_out | not); (" + filter + ") | tostring")
	ts.Check(err)
	for iter := parsed.Run(input); ; {
		value, more := iter.Next()
		if !more {
			return values
		}
		if err, failed := value.(error); failed {
			ts.Fatalf("%v", err)
		}
		values = append(values, value.(string))
	}
}
