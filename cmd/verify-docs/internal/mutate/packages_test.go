package mutate_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/mutate"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/testkit/sample"
)

var packageFeature = strings.ReplaceAll(`Feature: Page
  Docs: page.md#page

  Rule: A release
    > Use 'orders' at '%[3]s' with 7.

    Scenario: "Use 'orders' at '%[3]s' with 7"
      Given the script needs the %[1]s
      When a %[2]s script runs:
        """
        use(7)
        """
      Then it succeeds
`, "'", "`")

func TestALieNeverChangesAPackageOrItsRelease(t *testing.T) {
	for language, dependency := range map[string]string{
		"Python":     `pip package "orders[avro]==1.2.3"`,
		"JavaScript": `npm package "@shop/orders@1.2.3"`,
		"Java":       `Maven artifact "com.example:orders:1.2.3"`,
		"Go":         `Go module "example.com/orders@v1.2.3"`,
	} {
		t.Run(language, func(t *testing.T) {
			release := regexp.MustCompile(`v?1.2.3`).FindString(dependency)
			files := sample.Files{
				"docs/page.md":       "# Page\n\nUse `orders` at `" + release + "` with 7.\n",
				"features/f.feature": fmt.Sprintf(packageFeature, dependency, language, release),
			}
			suite := run.Load(files.Tree("docs"), files.Tree("features"))
			require.Empty(t, suite.Problems)

			var lies []string
			for _, m := range mutate.List(suite, suite.Bindings(), 0, 0) {
				if m.Lie != "" {
					lies = append(lies, m.Lie)
				}
			}
			require.Equal(t, []string{"8"}, lies)
		})
	}
}
