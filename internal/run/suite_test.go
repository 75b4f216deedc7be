package run_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/internal/run"
	"verifydocs/internal/testkit/seed"
	"verifydocs/steps"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestShardsCoverEveryScenarioOnceAndKeepAJVMTogether(t *testing.T) {
	suite := run.Load(claims.Source{FS: docs.FS, Dir: "docs"}, claims.Source{FS: features.FS, Dir: "features"},
		steps.Language())
	all := suite.Scenarios()
	jvms := map[*claims.Scenario]string{}
	for _, sc := range all {
		jvms[sc] = steps.Plan(sc).Needs.JVM()
	}
	rapid.Check(t, func(t *rapid.T) {
		selected := all[rapid.IntRange(0, len(all)).Draw(t, "from"):]
		of := rapid.IntRange(1, 8).Draw(t, "shards")
		shardOf, shardOfJVM := map[*claims.Scenario]int{}, map[string]int{}
		for index := 1; index <= of; index++ {
			for _, sc := range suite.Shard(selected, results.Shard{Index: index, Of: of}) {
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
