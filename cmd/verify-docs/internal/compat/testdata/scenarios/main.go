// Command scenarios prints, as JSON, all that decides the verdict of each scenario under a directory. It is built
// inside the release. upgrade_test.go lists the same of this checkout.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/steps"
)

func main() {
	tree := func(dir string) claims.Source { return claims.Source{FS: os.DirFS(os.Args[1] + "/" + dir), Dir: dir} }
	var all []map[string]string
	language := steps.Language()
	for _, s := range language.Read(tree("docs"), tree("features")).Scenarios() {
		c := s.Claim.Result
		lines := []string{fmt.Sprintf("%s quotes %s:%d: %s\n%s %v", s.File, c.Path, c.Line, c.Quote, c.Tag,
			slices.Sorted(slices.Values(s.Tags)))}
		if s.Claim.Block != nil {
			lines = append(lines, s.Claim.Block.Code)
		}
		for _, limit := range s.Limits {
			if language.Plan(s).Needs.Runs(limit.Name) { // any other has no effect
				lines = append(lines, fmt.Sprint(limit.Limit))
			}
		}
		for _, step := range s.Steps {
			// A step with an empty table is the step without one.
			lines = append(lines, strings.TrimSuffix(step.Text, " with:")+" # "+step.Equivalent)
			for _, row := range step.Table {
				lines = append(lines, fmt.Sprintf("%q # %s", row, step.EquivalentRows[row[0]]))
			}
			if step.DocString != nil {
				lines = append(lines, *step.DocString)
			}
		}
		all = append(all, map[string]string{
			"Place": fmt.Sprintf("%s:%d", s.File, s.Line), "Name": s.Name, "Text": strings.Join(lines, "\n"),
		})
	}
	if err := json.NewEncoder(os.Stdout).Encode(all); err != nil {
		log.Fatal(err)
	}
}
