package run

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestShardsCoverEveryScenarioOnceAndKeepAJVMTogether(t *testing.T) {
	suite := Load(claims.Source{FS: docs.FS, Dir: "docs"}, claims.Source{FS: features.FS, Dir: "features"})
	all := suite.Scenarios()
	rapid.Check(t, func(t *rapid.T) {
		selected := all[rapid.IntRange(0, len(all)).Draw(t, "from"):]
		of := rapid.IntRange(1, 8).Draw(t, "shards")
		shardOf, shardOfJVM := map[*claims.Scenario]int{}, map[string]int{}
		for index := 1; index <= of; index++ {
			for _, sc := range suite.Shard(selected, results.Shard{Index: index, Of: of}) {
				jvm := suite.needs[sc].JVM()
				if shardOf[sc] != 0 || jvm != "" && shardOfJVM[jvm] != 0 && shardOfJVM[jvm] != index {
					t.Fatalf("%s:%d is misplaced in shard %d", sc.File, sc.Line, index)
				}
				shardOf[sc], shardOfJVM[jvm] = index, index
			}
		}
		assert.Len(t, shardOf, len(selected))
	})
}

// BenchmarkCheck checks pages of five sections on disk, with a feature and a claim for each section.
func BenchmarkCheck(b *testing.B) {
	for _, pages := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("pages=%d", pages), func(b *testing.B) {
			pageFiles, featureFiles := fstest.MapFS{}, fstest.MapFS{}
			for p := range pages {
				name := fmt.Sprintf("part-%d/page-%d", p/100, p)
				source := "---\ntitle: Page\n---\n"
				for s := range 5 {
					sentence := fmt.Sprintf("A group on page %d resumes from **commit** %d, whatever `auto.offset.reset` says.", p, s)
					source += fmt.Sprintf("\n## Section %d\n\n%s librdkafka waits, e.g. for 5.5 seconds.\nSee [the start](#section-0). "+
						"It then reads to the end.\n\n- One item.\n- Another item.\n\n```sh\nkcat -C\n```\n", s, sentence)
					featureFiles[fmt.Sprintf("%s/section-%d.feature", name, s)] = &fstest.MapFile{Data: fmt.Appendf(nil, "Feature: F\nDocs: %s.md#section-%d\n"+
						"Rule: R\n> %s\nScenario Outline: S\nGiven a Kafka topic\nAnd records 10-20 are published\nWhen a <client> consumer starts with:\n"+
						"| auto.offset.reset | earliest |\nThen it reads 10-20\nExamples:\n| client |\n| kcat |\n| Java |\n", name, s, sentence)}
				}
				pageFiles[name+".md"] = &fstest.MapFile{Data: []byte(source)}
			}
			onDisk := func(files fstest.MapFS) claims.Source {
				dir := b.TempDir()
				require.NoError(b, os.CopyFS(dir, files))
				root, err := os.OpenRoot(dir)
				require.NoError(b, err)
				return claims.Source{FS: root.FS(), Dir: dir}
			}
			pagesRoot, featuresRoot := onDisk(pageFiles), onDisk(featureFiles)
			for b.Loop() {
				result := Load(pagesRoot, featuresRoot).Results()
				require.Empty(b, result.Problems)
				require.Equal(b, 5*pages, len(result.Claims))
			}
		})
	}
}
