package claims

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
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

// claiming loads a section, which starts on line 2, and a Rule whose description starts on line 4.
func claiming(section string, lines ...string) *Guide {
	return load("## Reset policy\n"+section+"\n", header+"Rule: R\n"+strings.Join(lines, "\n")+"\n")
}

// played gives each scenario as its name, then its steps with their tables and doc strings.
func played(t *testing.T, guide *Guide) (all []string) {
	t.Helper()
	require.False(t, model.Faulty(guide.Problems), "%+v", guide.Problems)
	for _, s := range guide.Bindings() {
		text := page.Literal(s.Name)
		for _, step := range s.Steps {
			text += "; " + step.Text
			if step.Table != nil {
				text += fmt.Sprint(" ", step.Table)
			}
			if step.DocString != nil {
				text += " " + *step.DocString
			}
		}
		all = append(all, text)
	}
	return all
}

// titled loads a sentence, and a scenario whose title quotes all of it.
func titled(sentence string, steps ...string) *Guide {
	return claiming(sentence, append([]string{"> " + sentence, `Scenario: "` + sentence + `"`}, steps...)...)
}
