package command

import (
	"path"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/internal/model"
)

// Report merges saved results and renders them as one run.
func (c *Call) Report(files []string) (int, error) {
	if err := c.checkOutputs(); err != nil {
		return 0, err
	}
	result, err := report.Merge(files)
	if err != nil {
		return 0, err
	}
	roots, sources := sourcesOf(result)
	if err := c.Outputs.CheckSources(result, roots, sources); err != nil {
		return 0, err
	}
	result.ChangeCommands(c.adopt)
	c.adviseShards(result, files)
	return c.finish(result, report.Text)
}

// sourcesOf gives the pages and features that results name and that are here, and their directories.
func sourcesOf(run *model.Result) (roots, files []string) {
	roots = []string{"docs", "features"}
	for _, p := range run.Pages {
		roots, files = append(roots, strings.TrimSuffix(p.Path, p.Page)), append(files, p.Path)
	}
	for _, c := range run.Claims {
		roots, files = append(roots, path.Dir(c.File)), append(files, c.File)
	}
	present := func(paths []string) []string {
		slices.Sort(paths)
		return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "." || !exists(path) })
	}
	return present(roots), present(files)
}
