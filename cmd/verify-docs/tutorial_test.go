package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"verifydocs/internal/page"
)

var outputTitle = regexp.MustCompile(`^Output(?:, with exit code (\d+))?$`)

// newcomer has never told git who they are.
const newcomer = `unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL
export GIT_CONFIG_PARAMETERS="'user.useConfigOnly=true'"
`

// cmdFollow does what a page tells its reader to, block by block:
//
//	follow PAGE
//		Runs each sh block, in the directory where the last one ended, and saves each block that has a path for
//		its title. A block titled "Output" has lines that the commands before it must print, each whole or as
//		the start of a line. They must exit 0, unless it is titled "Output, with exit code N". A block titled
//		"PATH, continued" goes at the end of that file.
func cmdFollow(ts *testscript.TestScript, args []string) {
	parsed, err := page.Parse(args[0], []byte(ts.ReadFile(args[0])))
	ts.Check(err)
	var blocks []page.Unit
	for _, u := range parsed.Units {
		if u.Kind == page.Code {
			blocks = append(blocks, u)
		}
	}
	dir, ended := ts.MkAbs("."), ts.MkAbs(".directory")
	for i := 0; i < len(blocks); i++ {
		block := blocks[i]
		ts.Logf("%s:%d", args[0], block.Line)
		if block.Language != "sh" {
			if block.Title == "" || outputTitle.MatchString(block.Title) {
				ts.Fatalf("the block is no command, no file, and not the output of a command")
			}
			name, continued := strings.CutSuffix(block.Title, ", continued")
			path, text := filepath.Join(dir, name), block.Text
			if continued {
				text = ts.ReadFile(path) + "\n" + text
			}
			ts.Check(os.WriteFile(path, []byte(text), 0o644))
			continue
		}
		code, output := "0", ""
		if i+1 < len(blocks) && outputTitle.MatchString(blocks[i+1].Title) {
			i++
			code, output = cmp.Or(outputTitle.FindStringSubmatch(blocks[i].Title)[1], code), blocks[i].Text
		}
		commands := newcomer + `cd "$1"; trap 'pwd >"$2"' EXIT; exec >"$2.out"` + "\n" + block.Text
		cmdExits(ts, []string{"-raw", code, "sh", "-ec", commands, "sh", dir, ended})
		dir = strings.TrimSpace(ts.ReadFile(ended))
		printed := "\n" + ts.ReadFile(ended+".out")
		ts.Logf("%s", printed)
		for line := range strings.Lines(output) {
			var found bool
			if _, printed, found = strings.Cut(printed, "\n"+strings.TrimSuffix(line, "\n")); !found {
				ts.Fatalf("the output lacks, at this place: %s", line)
			}
		}
	}
}
