package command

import (
	"embed"
	"fmt"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/steps"
	"verifydocs/testenv"
)

// Steps prints the built-in steps, and then those that the features define, if there are any here. With words, it
// prints only the steps that mention them all.
func (c *Call) Steps(words []string) (int, error) {
	var own []string
	if c.Features != "" || isDir(".", "features") {
		root, err := c.source("features", c.Features, features.FS)
		if err != nil {
			return 0, err
		}
		docs, err := c.source("docs", c.Docs, nil)
		if err != nil { // the steps can be listed without the pages
			docs = source.Tree{FS: embed.FS{}}
		}
		if c.refuseOutdated(run.Read(docs, root)) {
			return model.ExitFailed, nil
		}
		for _, d := range claims.Definitions(root) {
			about := strings.TrimSpace(fmt.Sprintf("%s Defined at %s:%d.", d.Description, d.Path, d.Line))
			if code := strings.Join(d.Source, "\n"); steps.Mentions(d.Title+"\n"+d.Description+"\n"+code, words) {
				entry := fmt.Sprintf("### `%s`\n\n%s\n\n````gherkin\n%s\n````\n\n", d.Title, about, code)
				own = append(own, report.Plain(entry))
			}
		}
	}
	builtIn := steps.Reference(words...)
	if builtIn == "" && own == nil {
		return 0, fmt.Errorf("no step mentions %q; try fewer or shorter words", strings.Join(words, " "))
	}
	fmt.Fprint(c.Stdout, builtIn)
	if clients := testenv.OwnClients(); len(clients) > 0 && builtIn != "" {
		fmt.Fprint(c.Stdout, "## This repository's clients\n\n")
		fmt.Fprint(c.Stdout, "CLIENT may also be one of these, where its driver can do the step:\n\n")
		for _, client := range clients {
			fmt.Fprintf(c.Stdout, "- `%s`\n", client.Word)
		}
		fmt.Fprintln(c.Stdout)
	}
	if own != nil {
		fmt.Fprint(c.Stdout, "## This repository's steps\n\n", strings.Join(own, ""))
	}
	return model.ExitOK, nil
}
