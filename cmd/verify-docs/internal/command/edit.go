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
	"verifydocs/cmd/verify-docs/internal/upgrade"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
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
	c.printProblems(c.Stderr, edit.DraftWarnings(guide, target))
	feature, err := edit.Draft(guide, target)
	if errors.Is(err, edit.ErrAllClaimed) {
		fmt.Fprintln(c.Stderr, "There is nothing to draft: each sentence, row and block has a Rule.")
		return model.ExitOK, nil
	}
	fmt.Fprint(c.Stdout, feature)
	return model.ExitOK, err
}

// Accept rewrites drifted quotes, titles and Examples to the page's wording, prints the changes, and reports what is
// still at fault. If the paths name only features or Rules, the faults of others do not fail it.
func (c *Call) Accept() (int, error) {
	p, err := c.read()
	if err != nil {
		return 0, err
	}
	request, err := edit.NewRequest(p.Guide, c.Filter.Paths)
	if err != nil {
		return 0, err
	}
	// If another program saves a feature meanwhile, read it and try again. The limit guards against a program that
	// never stops saving.
	const maxTries = 100
	total := 0
	for try, again := 1, true; again; try++ {
		made, err := c.accept(p, request)
		total += made
		if again = errors.Is(err, rewrite.ErrEdited) && try < maxTries; err != nil && !again {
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
	c.advise(p, p.Problems)
	c.printProblems(c.Stdout, c.shown(p.Problems))
	if model.Faulty(request.Concerning(p.Guide, p.Problems)) {
		return model.ExitFailed, nil
	}
	return model.ExitOK, nil
}

// accept makes the edits that it can, prints them, and counts them.
func (c *Call) accept(p project, request edit.Request) (int, error) {
	c.interrupt.Lock() // so that an interrupt cannot come between a change and its report
	defer c.interrupt.Unlock()
	edits, err := edit.Accept(p.Guide, request, c.Strict)
	for _, made := range edits {
		for line := range strings.Lines(made.String()) {
			fmt.Fprintln(c.Stdout, report.Plain(strings.TrimSuffix(line, "\n")))
		}
	}
	return len(edits), err
}

// Upgrade rewrites the features that have marks, and lists what it could not tie and what it could not convert.
func (c *Call) Upgrade() (int, error) {
	if c.embedded() {
		return 0, errors.New("there is no features directory here: go to your docs repository, or name it with --features")
	}
	p, err := c.read()
	if err != nil {
		return 0, err
	}
	changes, faults := upgrade.Plan(p.Guide, c.Strict)
	upgraded := 0
	for _, change := range changes {
		if err := c.upgrade(change); err != nil {
			faults = append(faults, model.Problem{Path: change.Path, Reason: "cannot be rewritten: " + err.Error()})
		} else {
			upgraded++
		}
	}
	c.printProblems(c.Stdout, faults)
	switch {
	case faults != nil:
		fmt.Fprintf(c.Stdout, "Upgraded %s. The others are as they were. %s\n",
			view.Count(upgraded, "feature"), c.line(shell.Command{Again: true}).To("Once these faults are mended"))
		return model.ExitFailed, nil
	case upgraded == 0:
		fmt.Fprintln(c.Stdout, "There is nothing to upgrade.")
	default:
		fmt.Fprintf(c.Stdout, "Upgraded %s. Review the changes, then run: %s\n",
			view.Count(upgraded, "feature"), c.line(shell.Command{Verb: "check"}))
	}
	return model.ExitOK, nil
}

func (c *Call) upgrade(change upgrade.Change) error {
	c.interrupt.Lock() // so that an interrupt cannot come between a change and its report
	defer c.interrupt.Unlock()
	err := change.Apply()
	if err == nil {
		c.printProblems(c.Stdout, change.Unbound)
	}
	return err
}

// refuseOutdated prints the fault of each feature that needs upgrade, and reports whether there is any. It is for the
// commands that ignore all other faults.
func (c *Call) refuseOutdated(guide *claims.Guide) bool {
	outdated := guide.Outdated()
	for _, f := range outdated {
		c.printProblems(c.Stderr, f.Problems)
	}
	return len(outdated) > 0
}
