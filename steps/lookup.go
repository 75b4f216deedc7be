package steps

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/cucumber/godog"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/testenv"
)

// resolvers has a func() *claims.Resolver for each resolverKey. godog calls Register for every scenario, and the
// features are to be read once for each suite.
var resolvers sync.Map

type resolverKey struct {
	env             *testenv.Env
	features, pages string
}

// lookUp gives the scenarios that a pickle stands for. It reads the pickle's feature, because a pickle has nothing of
// its Rule: no Block: or Versions: line, and no steps that the features define.
func (s *suiteScenario) lookUp(pickle *godog.Scenario) ([]*model.Scenario, error) {
	for _, named := range []string{s.features, s.pages} {
		if _, err := os.Stat(named); named != "" && err != nil {
			return nil, fmt.Errorf("steps.Register cannot open a directory that it was given: %w", err)
		}
	}
	key := resolverKey{s.env, cmp.Or(s.features, featuresRoot(pickle.Uri)), s.pages}
	resolver, _ := resolvers.LoadOrStore(key, sync.OnceValue(func() *claims.Resolver {
		return claims.NewResolver(openTree(key.features), openTree(key.pages), Vocabulary())
	}))
	scenarios, problems := resolver.(func() *claims.Resolver)().Resolve(pickle)
	if model.Faulty(problems) {
		return nil, problemsError(problems)
	}
	return scenarios, nil
}

// featuresRoot gives the nearest directory called features that holds a file, or else the file's own.
func featuresRoot(file string) string {
	for dir := filepath.Dir(file); ; dir = filepath.Join(dir, "..") {
		switch absolute, err := filepath.Abs(dir); {
		case err != nil || absolute == filepath.Dir(absolute):
			return filepath.Dir(file)
		case filepath.Base(absolute) == "features":
			return dir
		}
	}
}

// openTree gives a tree with no files if there is no such directory, as when a suite's features are not on disk.
func openTree(dir string) source.Tree {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return source.Tree{}
	}
	return source.Tree{FS: root.FS(), Dir: dir}
}
