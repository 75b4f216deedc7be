package claims

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit/sample"
)

// sentenceOf gives one of endless sentences, all from the same few words.
func sentenceOf(seed int) string {
	words := strings.Fields("group commit offset broker topic reader writer batch poll lag queue leader key value")
	rand.New(rand.NewPCG(uint64(seed), 1)).Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return "The " + strings.Join(words, " ") + "."
}

func pageOf(seed int) string {
	return "## Overview\n" + sentenceOf(2*seed) + "\n## Reset policy\n" + sentenceOf(2*seed+1) + "\n"
}

// claimsOn gives a feature about both sentences of a page.
func claimsOn(name string, seed int) string {
	return fmt.Sprintf("Feature: F\n@todo\nRule: R\nDocs: %[1]s#overview\n> %s\n@todo\nRule: R\nDocs: %[1]s#reset-policy\n> %[3]s\n",
		name, sentenceOf(2*seed), sentenceOf(2*seed+1))
}

func reword(text string) string { return strings.ReplaceAll(text, "The ", "Then the same ") }

func TestTenTimesThePagesCostTenTimesAsMuch(t *testing.T) {
	for name, change := range map[string]func(i int, text string) (path, changed string){
		"moved":              func(i int, text string) (string, string) { return fmt.Sprintf("new/v%d/a.md", i), text },
		"moved and reworded": func(i int, text string) (string, string) { return fmt.Sprintf("new/v%d/a.md", i), reword(text) },
		"renamed, reworded":  func(i int, text string) (string, string) { return fmt.Sprintf("v%d/b.md", i), reword(text) },
		"half deleted":       func(i int, text string) (string, string) { return fmt.Sprintf("v%d/a.md", i&^1), text },
		"half rewritten": func(i int, text string) (string, string) {
			return fmt.Sprintf("v%d/a.md", i), []string{text, "## Overview\nOther words.\n"}[i%2]
		},
	} {
		for kind, step := range map[string]int{"copies": 0, "different pages": 1} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				sample.GrowsLinearly(t, 40, func(pages int) func() {
					files := sample.Files{}
					for i := range pages {
						path, text := change(i, pageOf(i*step))
						files["docs/"+path] = text
						files[fmt.Sprintf("features/%d.feature", i)] = claimsOn(fmt.Sprintf("v%d/a.md", i), i*step)
					}
					docs, features := files.Tree("docs"), files.Tree("features")
					return func() { Load(docs, features, sample.Vocabulary) }
				})
			})
		}
	}
}

// linksFollowed gives the Docs: line that each fix of such a line would write.
func linksFollowed(f *File) (lines []string) {
	for _, x := range f.Fixes {
		if x.Claim == nil {
			lines = append(lines, x.Docs())
		}
	}
	return lines
}

func TestEachOfManyRewordedPagesIsFollowed(t *testing.T) {
	files := sample.Files{}
	for i := range 100 {
		files[fmt.Sprintf("docs/new/%02d.md", 99-i)] = reword(pageOf(i))
		files[fmt.Sprintf("features/%02d.feature", i)] = claimsOn(fmt.Sprintf("old-%d.md", i), i)
	}
	for i, f := range loadFiles(files).Files {
		to := fmt.Sprintf("new/%02d.md", 99-i)
		require.ElementsMatch(t, []string{to + "#overview", to + "#reset-policy"}, linksFollowed(f))
	}
}

func TestAmongManyCopies(t *testing.T) {
	copies := func(text string) sample.Files {
		files := sample.Files{"features/a.feature": claimsOn("v77/a.md", 0)}
		for i := range 100 {
			files[fmt.Sprintf("docs/new/v%d/a.md", i)] = text
		}
		return files
	}
	t.Run("none is followed, and the nearest name is given", func(t *testing.T) {
		f := loadFiles(copies(reword(pageOf(0)))).Files[0]
		assert.Empty(t, f.Fixes)
		assert.Equal(t, "nearest page: new/v77/a.md", f.Problems[0].Detail)
	})
	t.Run("the one with the heading is followed", func(t *testing.T) {
		files := copies(strings.ReplaceAll(pageOf(0), "## ", "## On "))
		files["docs/new/v88/a.md"] = pageOf(0)
		assert.Equal(t, []string{"new/v88/a.md#overview", "new/v88/a.md#reset-policy"}, linksFollowed(loadFiles(files).Files[0]))
	})
	t.Run("a sentence is followed to the page that is no copy", func(t *testing.T) {
		files := copies(pageOf(0))
		files["docs/v77/a.md"] = strings.Replace(pageOf(0), sentenceOf(0), "It has gone.", 1)
		files["docs/v77/b.md"] = "## Elsewhere\n" + sentenceOf(0) + " More. Still more.\n"
		fixes := loadFiles(files).Files[0].Fixes
		require.Len(t, fixes, 1)
		assert.Equal(t, "v77/b.md#elsewhere", fixes[0].Docs())
	})
}

func TestAQuoteWithAReferenceLinkIsFollowedFromAPageThatIsGone(t *testing.T) {
	const sentence = "A group that has committed resumes from [its commit][ref] again."
	f := loadFiles(sample.Files{
		"docs/b.md": "## Other\n" + sentence + "\n\n[ref]: https://example.com\n", "features/a.feature": sample.Quoting(sentence),
	}).Files[0]
	assert.Equal(t, []string{"b.md#other"}, linksFollowed(f))
}
