package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/cmd/verify-docs/internal/since"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// underSettings gives a suite as package since compares it.
func underSettings(suite *run.Suite, file settings.File) since.Project {
	return since.Project{Guide: suite.Guide, Settings: file, Use: func(s *claims.Binding) since.Use {
		plan := suite.Plan(s.Scenario)
		use := since.Use{Example: len(plan.Needs.Examples) > 0, Paths: plan.RepositoryPaths()}
		for _, client := range file.Clients {
			if plan.Needs.Uses(client.Key.Text) {
				use.Clients = append(use.Clients, client.Key.Text)
			}
		}
		return use
	}}
}

// loadBase reads and checks the project as it was at the base.
func (c *Call) loadBase(file settings.File, docs, features source.Tree) since.Project {
	p := project{Suite: run.Load(docs, features)}
	// What a branch finds by turning on strict is its own to mend.
	if c.Strict && slices.Equal(file.Flag("strict"), c.settings.Flag("strict")) {
		p.requireTied(p.Anchors)
	}
	return underSettings(p.Suite, file)
}

// applySince gives the scenarios that changed since the ref of --since. It marks the reworded claims and the problems
// that the base has too, and adds those about text that has no scenario.
func (c *Call) applySince(ctx context.Context, p project) (affected map[*claims.Binding]bool, err error) {
	if c.Since == "" && c.CoverNew {
		return nil, errors.New("--cover-new needs --since, which says what is new")
	}
	if c.Since == "" {
		return nil, nil
	}
	options := since.Options{Ref: c.Since, ReadSettings: c.ReadSettings, Load: c.loadBase, CoverNew: c.CoverNew}
	change, err := since.Affected(ctx, underSettings(p.Suite, c.settings), options)
	if err != nil {
		return nil, err
	}
	for _, note := range change.Notes {
		fmt.Fprintln(c.Stderr, report.Plain(note))
	}
	for claim, rewording := range change.Reworded {
		claim.Reworded = rewording
	}
	for _, i := range change.Inherited {
		p.Problems[i].Inherited = true
	}
	p.Problems = append(p.Problems, change.Problems...)
	return change.Scenarios, nil
}

// onHead says how the files with findings differ on the head commit, if this is the check of a pull request on GitHub.
func onHead(ctx context.Context, result *model.Result) map[string]model.HeadFile {
	var event struct {
		PullRequest struct{ Head struct{ SHA string } } `json:"pull_request"`
	}
	content, err := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil || json.Unmarshal(content, &event) != nil || event.PullRequest.Head.SHA == "" {
		return nil
	}
	return since.OnHead(ctx, event.PullRequest.Head.SHA, report.AnnotatedPaths(result))
}
