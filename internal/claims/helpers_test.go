package claims

import (
	"testing"

	"verifydocs/internal/testkit/sample"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

const (
	samplePage, full       = sample.Page, sample.Full
	header, rule, scenario = sample.Header, sample.Rule, sample.Scenario
)

func loadFiles(f sample.Files) *Guide {
	return Load(f.Tree("docs"), f.Tree("features"), sample.Vocabulary)
}

func load(page, feature string) *Guide {
	return loadFiles(sample.Files{"docs/a.md": page, "features/a.feature": feature})
}

// loadDisk loads the working directory as the command does.
func loadDisk(t testing.TB) *Guide {
	return Load(sample.OnDisk(t, "docs"), sample.OnDisk(t, "features"), sample.Vocabulary)
}
