package run_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/run"
	"verifydocs/internal/testkit/sample"
	"verifydocs/steps"
)

const packageFeature = `Feature: Page
  Docs: page.md#page

  Rule: A release
    > Use [orders](<name>) at [1.2.3](<release>).

    Scenario: It loads
      Given the script needs the %s
      When a %s script runs:
        """
        nothing
        """
      Then it succeeds
`

func TestALieChangesAReleaseButNeverThePackage(t *testing.T) {
	for language, dependency := range map[string]string{
		"Python":     `pip package "<name>[avro]==<release>"`,
		"JavaScript": `npm package "@shop/<name>@<release>"`,
		"Java":       `Maven artifact "com.example:<name>:<release>"`,
		"Go":         `Go module "example.com/<name>@v<release>"`,
	} {
		t.Run(language, func(t *testing.T) {
			files := sample.Files{
				"docs/page.md":       "# Page\n\nUse orders at 1.2.3.\n",
				"features/f.feature": fmt.Sprintf(packageFeature, dependency, language),
			}
			suite := run.Load(files.Tree("docs"), files.Tree("features"), steps.Language())
			require.Empty(t, suite.Problems)

			var lies []string
			for _, m := range suite.Mutants(suite.Scenarios(), 0, 0) {
				if m.Lie != nil {
					lies = append(lies, m.Lie.Text)
				}
			}
			require.Equal(t, []string{"1.2.4"}, lies)
		})
	}
}
