package edit

import (
	"slices"
	"testing"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

const (
	samplePage, full       = sample.Page, sample.Full
	header, rule, scenario = sample.Header, sample.Rule, sample.Scenario
)

func loadFiles(f sample.Files) *claims.Guide {
	return claims.Load(f.Tree("docs"), f.Tree("features"), sample.Vocabulary)
}

func load(page, feature string) *claims.Guide {
	return loadFiles(sample.Files{"docs/a.md": page, "features/a.feature": feature})
}

// loadDisk loads the working directory as the command does.
func loadDisk(t testing.TB) *claims.Guide {
	return claims.Load(sample.OnDisk(t, "docs"), sample.OnDisk(t, "features"), sample.Vocabulary)
}

// advised gives a guide's problems as accept prints them.
func advised(g *claims.Guide) []model.Problem {
	problems := slices.Clone(g.Problems)
	Advise(g, problems, AdviceOptions{AfterAccept: true})
	return problems
}

// accept is Accept for the claims that some paths name.
func accept(g *claims.Guide, paths []string, strict bool) ([]Edit, error) {
	request, err := NewRequest(g, paths)
	if err != nil {
		return nil, err
	}
	return Accept(g, request, strict)
}

// accepted gives what Accept would make of a feature, and touches no disk.
func accepted(text, feature string) string {
	g := load(text, feature)
	edits := newAcceptance(g, Request{all: true}, true).edits(g.Files[0])
	return rewrite.WithEndings(apply(g.Files[0], edits), feature)
}
