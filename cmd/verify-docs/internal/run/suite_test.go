package run_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit/seed"
	"verifydocs/steps"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestShardsCoverEveryScenarioOnceAndKeepAJVMTogether(t *testing.T) {
	suite := run.Load(source.Tree{FS: docs.FS, Dir: "docs"}, source.Tree{FS: features.FS, Dir: "features"})
	all := suite.Bindings()
	jvms := map[*claims.Binding]string{}
	for _, sc := range all {
		jvms[sc] = steps.NewPlan(sc.Scenario).Needs.JVM()
	}
	rapid.Check(t, func(t *rapid.T) {
		selected := all[rapid.IntRange(0, len(all)).Draw(t, "from"):]
		of := rapid.IntRange(1, 8).Draw(t, "shards")
		shardOf, shardOfJVM := map[*claims.Binding]int{}, map[string]int{}
		for index := 1; index <= of; index++ {
			for _, sc := range suite.Shard(selected, model.Shard{Index: index, Of: of}) {
				jvm := jvms[sc]
				if shardOf[sc] != 0 || jvm != "" && shardOfJVM[jvm] != 0 && shardOfJVM[jvm] != index {
					t.Fatalf("%s:%d is misplaced in shard %d", sc.File, sc.Line, index)
				}
				shardOf[sc], shardOfJVM[jvm] = index, index
			}
		}
		assert.Len(t, shardOf, len(selected))
	})
}

func TestAGuideCanBeLoadedAndReadAtOnce(t *testing.T) {
	pages, files := source.Tree{FS: docs.FS, Dir: "docs"}, source.Tree{FS: features.FS, Dir: "features"}
	var read *claims.Guide
	var group sync.WaitGroup
	group.Go(func() { read = run.Read(pages, files) })
	loaded := run.Load(pages, files)
	group.Wait()
	assert.Empty(t, loaded.Problems)
	assert.Equal(t, read.Results().Digest, loaded.Results().Digest)
	assert.Len(t, read.Bindings(), len(loaded.Bindings()))
}
