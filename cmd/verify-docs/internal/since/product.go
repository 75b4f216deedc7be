package since

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
)

// Use is what a scenario runs that may be the repository's own product.
type Use struct {
	// Example is true if it runs a block or a script.
	Example bool
	// Clients are the own clients that it runs.
	Clients []string
	// Paths are those that it names, from the working directory. "." stands for any.
	Paths []string
}

func (u Use) runsProduct() bool { return u.Example || len(u.Clients)+len(u.Paths) > 0 }

// Sources gives the paths and patterns in which a change can alter a scenario's verdict. They are those of depends-on,
// and those that the scenario or its drivers' commands name. Without depends-on, a scenario that runs anything of the
// repository depends on all of it.
func (p Project) Sources(s *claims.Binding) []string {
	use, declared := p.Use(s), settings.Texts(p.Settings.DependsOn)
	switch {
	case !use.runsProduct() || len(declared)+len(use.Clients)+len(use.Paths) == 0:
		return nil
	case len(declared) == 0:
		declared = []string{"."}
	}
	named := slices.Clone(use.Paths)
	for _, client := range use.Clients {
		named = append(named, lists.Map(p.Settings.Command(client), path.Clean)...)
	}
	return append(declared, lists.Filter(named, func(name string) bool { return name != "." && filepath.IsLocal(name) })...)
}

// Product decides which files belong to the sources of a product.
type Product struct {
	here  string
	roots []string // of the pages and the features
}

// Product gives that of the working directory.
func (p Project) Product() (Product, error) {
	here, err := source.RealPath(".")
	product := Product{here: here}
	for _, tree := range []source.Tree{p.Docs, p.Features} {
		if root, err := source.RealPath(tree.Dir); err == nil {
			product.roots = append(product.roots, root)
		}
	}
	return product, err
}

// Top gives the file or directory under which all of a source lies.
func (p Product) Top(pattern string) string {
	if _, err := os.Lstat(pattern); err != nil && strings.ContainsAny(pattern, "*?[{") {
		pattern, _ = doublestar.SplitPattern(pattern)
	}
	return filepath.Join(p.here, pattern)
}

// Name gives a file's path from the working directory.
func (p Product) Name(file string) string {
	name, _ := filepath.Rel(p.here, file) // both are absolute
	return name
}

// Holds gives a test of whether a file, named by its real path, is in a source. A submodule that holds the source
// counts as in it. Pages, features and the settings do not, unless the source is below their root, since fingerprints
// tell more closely what they change.
func (p Product) Holds(pattern string) func(file string) bool {
	places := []string{filepath.Join(p.here, pattern)}
	if real, err := source.RealPath(places[0]); err == nil {
		places = append(places, real)
	}
	return func(file string) bool {
		isGuide := slices.ContainsFunc(p.roots, func(root string) bool {
			return source.Within(root, file) && (places[0] == root || !source.Within(root, places[0]))
		})
		if isGuide && (page.IsPage(file) || path.Ext(file) == ".feature") || file == filepath.Join(p.here, settings.Name) {
			return false
		}
		name := p.Name(file)
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name) ||
			slices.ContainsFunc(places, func(place string) bool { return source.Within(place, file) || source.Within(file, place) })
	}
}

// productChanges gives the scenarios that run a source which has changed since the base, and notes each such source.
func (c *comparison) productChanges(ctx context.Context, bases []*commit) (changed []*claims.Binding, err error) {
	product, err := c.now.Product()
	if err != nil {
		return nil, err
	}
	files := sync.OnceValue(func() (all []string) {
		for _, base := range bases {
			names, listErr := changedFiles(ctx, base)
			if listErr != nil {
				err = listErr
			}
			all = append(all, lists.Map(names, func(name string) string { return filepath.Join(base.top, name) })...)
		}
		return all
	})
	declared := append(settings.Texts(c.now.Settings.DependsOn), ".")
	reasons := map[string]string{} // by source, and empty for one that has not changed
	hasChanged := func(pattern string) bool {
		if _, known := reasons[pattern]; !known {
			reasons[pattern] = ""
			if i := slices.IndexFunc(files(), product.Holds(pattern)); i >= 0 {
				reasons[pattern] = product.Name(files()[i]) + " changed"
			} else if slices.Contains(declared, pattern) && !isTracked(ctx, bases, product.Top(pattern)) {
				reasons[pattern] = "git does not track " + pattern
			}
		}
		if reasons[pattern] != "" {
			c.note("Scenarios that run the product are affected: " + reasons[pattern])
		}
		return reasons[pattern] != ""
	}
	changed = lists.Filter(c.now.Bindings(), func(s *claims.Binding) bool {
		return slices.ContainsFunc(c.now.Sources(s), hasChanged)
	})
	return changed, err
}

// isTracked reports whether the history that is compared would show a change to a source. It would not for one that
// git ignores, or that lies outside the repository.
func isTracked(ctx context.Context, bases []*commit, top string) bool {
	place, _ := source.RealPath(top)
	if slices.ContainsFunc(bases, func(c *commit) bool { return c.top == place }) {
		return true
	}
	seen, _ := git(ctx, filepath.Dir(place), "ls-files", "--cached", "--others", "--exclude-standard", "--", place)
	return seen != "" && slices.ContainsFunc(bases, func(c *commit) bool { return source.Within(c.top, place) })
}
