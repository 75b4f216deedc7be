package command

import (
	"embed"
	"errors"
	"fmt"
	"strings"

	"verifydocs/cmd/verify-docs/internal/edit"
	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/features"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// Draft prints a feature that quotes part of a page, or what no feature covers of it.
func (c *Call) Draft(target string, uncovered bool) (int, error) {
	docs, err := c.docs()
	if err != nil {
		return 0, err
	}
	known := source.Tree{FS: embed.FS{}}
	if uncovered && (c.embedded() || c.Features != "" || exists("features")) {
		known, err = c.source("features", c.Features, features.FS)
		if err != nil {
			return 0, err
		}
	}
	guide := run.Read(docs, known)
	if c.refuseOutdated(guide) {
		return model.ExitFailed, nil
	}
	report.Problems(c.Stderr, edit.DraftWarnings(guide, target))
	feature, err := edit.Draft(guide, target)
	if errors.Is(err, edit.ErrAllClaimed) {
		fmt.Fprintln(c.Stderr, "There is nothing to draft: each sentence, row and block has a Rule.")
		return model.ExitOK, nil
	}
	fmt.Fprint(c.Stdout, feature)
	return model.ExitOK, err
}

// Accept rewrites drifted quotes, titles and Examples to the page's wording, prints the changes, and reports what is still at fault.
func (c *Call) Accept() (int, error) {
	p, err := c.read()
	if err != nil {
		return 0, err
	}
	request, err := edit.NewRequest(p.Guide, c.Filter.Paths)
	if err != nil {
		return 0, err
	}
	// Each further try follows another writer's edit, so only one that never stops can use them up.
	const mostTries = 100
	total := 0
	for try, again := 1, true; again; try++ {
		made, err := c.accept(p, request)
		total += made
		if again = errors.Is(err, rewrite.ErrEdited) && try < mostTries; err != nil && !again {
			return 0, err
		}
		if again || made > 0 {
			if p, err = c.read(); err != nil {
				return 0, err
			}
		}
	}
	if total == 0 {
		fmt.Fprintln(c.Stdout, "There is no rewording to accept.")
	} else {
		fmt.Fprintln(c.Stdout,
			"Review these changes, then run the claims: a run judges what the steps say, and only you the other words.")
	}
	if c.Strict {
		p.requireTied(request.Claims(p.Guide))
	}
	report.Problems(c.Stdout, c.shown(edit.Problems(p.Guide, c.Strict)))
	return p.Results().ExitCode(false), nil
}

// accept makes the edits that it can, prints them, and counts them.
func (c *Call) accept(p project, request edit.Request) (int, error) {
	c.interrupt.Lock() // so that no change goes unprinted
	defer c.interrupt.Unlock()
	edits, err := edit.Accept(p.Guide, request, c.Strict)
	for _, made := range edits {
		for line := range strings.Lines(made.String()) {
			fmt.Fprintln(c.Stdout, report.Plain(strings.TrimSuffix(line, "\n")))
		}
	}
	return len(edits), err
}
