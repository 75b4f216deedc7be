package since

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// A viewpoint is the working trees whose history a comparison uses.
type viewpoint struct {
	tops []string
	// beside is the working directory's, if that is another. It may hold a link to the docs, and need not know the ref.
	beside string
}

// viewpoints gives the ways to look at some directories, the likeliest first. There are two when they
// lie in a submodule, since a ref may be the submodule's own, or that of a superproject which pins it.
// inSubmodule says that the working directory lies there too.
func viewpoints(ctx context.Context, dirs ...string) (views []viewpoint, inSubmodule bool, err error) {
	chains := map[string][]string{} // each working tree, and then its superprojects
	for _, dir := range dirs {
		top, err := topOf(ctx, dir)
		if err != nil {
			return nil, false, err
		}
		if chains[top] == nil {
			chains[top] = append([]string{top}, superprojects(ctx, top)...)
		}
	}
	var own, outer []string
	for top, chain := range chains {
		if !slices.ContainsFunc(chain[1:], func(above string) bool { return chains[above] != nil }) {
			own = append(own, top)
		}
		outer = append(outer, chain[len(chain)-1])
	}
	slices.Sort(own)
	slices.Sort(outer)
	outer = slices.Compact(outer)
	here, _ := topOf(ctx, ".")
	beside := here
	for _, chain := range chains {
		if slices.Contains(chain, here) {
			beside = ""
		}
	}
	switch {
	case slices.Equal(own, outer):
		return []viewpoint{{own, beside}}, false, nil
	case slices.Contains(own, here):
		return []viewpoint{{own, beside}, {outer, beside}}, true, nil
	}
	return []viewpoint{{outer, beside}, {own, beside}}, false, nil
}

func (v viewpoint) open(ctx context.Context, ref string) ([]*repository, error) {
	var repositories []*repository
	for _, top := range v.tops {
		r, err := open(ctx, top, ref)
		if err != nil {
			return nil, err
		}
		repositories = append(repositories, r)
	}
	if v.beside != "" {
		if r, err := open(ctx, v.beside, ref); err == nil {
			repositories = append(repositories, r)
		}
	}
	return repositories, nil
}

var ownModule = regexp.MustCompile(`(?m)^module\s+"?verifydocs"?\s*(?://.*)?$`)

// changedGround gives the first changed file of those that scenarios run on, or nothing.
// In any repository but this tool's own, steps/ means something else.
func changedGround(ctx context.Context, repositories []*repository) (string, error) {
	for _, r := range repositories {
		ground := []string{".github/workflows", ".github/actions"}
		if module, err := os.ReadFile(filepath.Join(r.top, "go.mod")); err == nil && ownModule.Match(module) {
			ground = append(ground, "steps", "testenv", "go.mod", "go.sum")
		}
		names, err := r.touched(ctx, ground)
		if err != nil {
			return "", err
		}
		if len(names) > 0 {
			return slices.Min(names), nil
		}
	}
	return "", nil
}
