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

// Steps prints the built-in vocabulary, and then the steps that the features define, if there are any here.
func (c *Call) Steps() (int, error) {
	if c.Features == "" && !isDir(".", "features") {
		c.describeSteps()
		return model.ExitOK, nil
	}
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
	c.describeSteps()
	for i, d := range claims.Definitions(root) {
		if i == 0 {
			fmt.Fprint(c.Stdout, "## This repository's steps\n\n")
		}
		about := strings.TrimSpace(fmt.Sprintf("%s Defined at %s:%d.", d.Description, d.Path, d.Line))
		fmt.Fprint(c.Stdout, report.Plain(fmt.Sprintf("### `%s`\n\n%s\n\n````gherkin\n%s\n````\n\n",
			d.Title, about, strings.Join(d.Source, "\n"))))
	}
	return model.ExitOK, nil
}

// describeSteps prints the built-in vocabulary, and the own clients that it takes.
func (c *Call) describeSteps() {
	steps.Describe(c.Stdout)
	if own := testenv.OwnClients(); len(own) > 0 {
		fmt.Fprint(c.Stdout, "## This repository's clients\n\n")
		fmt.Fprint(c.Stdout, "CLIENT may also be one of these, where its driver can do the step:\n\n")
		for _, client := range own {
			fmt.Fprintf(c.Stdout, "- `%s`\n", client.Word)
		}
		fmt.Fprintln(c.Stdout)
	}
}
