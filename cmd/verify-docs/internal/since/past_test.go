package since

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (p project) link(name, target string) {
	_ = os.Remove(filepath.Join(p.top, name))
	require.NoError(p, os.Symlink(target, filepath.Join(p.top, name)))
}

func (p project) copy(from, to string) {
	require.NoError(p, os.CopyFS(filepath.Join(p.top, to), os.DirFS(filepath.Join(p.top, from))))
}

// makeSubmodule turns a directory into a submodule, whose own main follows its HEAD.
func (p project) makeSubmodule(dir string) project {
	sub := project{p.T, filepath.Join(p.top, dir)}
	p.git("rm", "-rq", "--cached", dir)
	sub.git("init", "-q", "-b", "main")
	sub.commit()
	p.git("submodule", "add", "-q", "./"+dir, dir)
	return sub
}

// moveIntoV1 puts the page in docs/v1, and has the features name it under another directory.
func (p project) moveIntoV1(named string) {
	require.NoError(p, os.Mkdir(filepath.Join(p.top, "my site/docs/v1"), 0o755))
	p.rename(pageFile, "my site/docs/v1/café.md")
	for _, name := range []string{"my site/features/one.feature", "my site/features/two.feature"} {
		content, err := os.ReadFile(filepath.Join(p.top, name))
		require.NoError(p, err)
		p.write(name, strings.Replace(string(content), "café", named+"/café", 1))
	}
}

// newBlockProject is newProject with a second claim that depends on the page's block.
func newBlockProject(t *testing.T) project {
	p := newProject(t)
	p.write("my site/features/two.feature", oneClaim("two", "Second claim.")+"      And it prints block 1\n")
	p.settle()
	return p
}

var otherBlock = strings.Replace(samplePage, "\nls\n", "\nls -l\n", 1)

func TestABumpedSubmoduleRunsItsChangedClaims(t *testing.T) {
	for _, test := range []struct{ name, dir, file, content string }{
		{"at the docs root", "my site/docs", "café.md", otherBlock},
		{"below it", "my site/docs/v1", "café.md", otherBlock},
		{"above both roots", "my site", "docs/café.md", otherBlock},
		{"at the features root", "my site/features", "two.feature", oneClaim("two", "Second claim.") + "And it holds\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newBlockProject(t)
			if strings.HasSuffix(test.dir, "v1") {
				p.moveIntoV1("v1")
				p.commit()
			}
			sub := p.makeSubmodule(test.dir)
			p.settle()
			change, err := p.affected("main")
			require.NoError(t, err)
			assert.Empty(t, change.Scenarios)

			sub.write(test.file, test.content)
			sub.commit()
			p.commit()
			change, err = p.affected("main")
			require.NoError(t, err)
			assert.Equal(t, []string{"two"}, rulesOf(change))
			assert.Empty(t, change.Notes)
		})
	}
}

func TestASubmoduleWithoutItsEarlierCommitRunsWhole(t *testing.T) {
	p := newProject(t)
	sub := p.makeSubmodule("my site/docs")
	p.settle()
	require.NoError(t, os.RemoveAll(filepath.Join(sub.top, ".git")))
	sub.git("init", "-q")
	sub.write("other", "")
	sub.commit()
	change, err := p.affected("main")
	require.NoError(t, err)
	assert.Len(t, change.Scenarios, 2)
	assert.Contains(t, change.Notes[0], "lacks its earlier commit")
}

func TestARepointedLinkRunsTheClaimsBehindIt(t *testing.T) {
	otherSteps := oneClaim("two", "Second claim.") + "And it holds\n"
	for _, test := range []struct{ name, path, file, content string }{
		{"at the docs root", "my site/docs", "café.md", otherBlock},
		{"below it", "my site/docs/latest", "café.md", otherBlock},
		{"to a page", pageFile, "", otherBlock},
		{"at the features root", "my site/features", "two.feature", otherSteps},
		{"to a feature", "my site/features/two.feature", "", otherSteps},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newBlockProject(t)
			if strings.HasSuffix(test.path, "latest") {
				p.moveIntoV1("latest")
				p.rename("my site/docs/v1", test.path)
			}
			// The link leads through another, and it is that one which changes.
			dir := filepath.Dir(test.path)
			require.NoError(t, os.Mkdir(filepath.Join(p.top, dir, ".a"), 0o755))
			p.rename(test.path, dir+"/.a/it")
			p.copy(dir+"/.a", dir+"/.b")
			p.write(filepath.Join(dir, ".b/it", test.file), test.content)
			p.link(dir+"/.current", ".a")
			p.link(test.path, ".current/it")
			p.settle()
			change, err := p.affected("main")
			require.NoError(t, err)
			assert.Empty(t, change.Scenarios)

			p.link(dir+"/.current", ".b")
			change, err = p.affected("main")
			require.NoError(t, err)
			assert.Equal(t, []string{"two"}, rulesOf(change))
		})
	}
}

func TestDocsInARepositoryOfTheirOwn(t *testing.T) {
	p, other := newBlockProject(t), newProject(t)
	require.NoError(t, os.RemoveAll(filepath.Join(p.top, "my site/docs")))
	p.link("my site/docs", filepath.Join(other.top, "my site/docs"))
	p.settle()
	other.write(pageFile, otherBlock)
	change, err := p.affected("main")
	require.NoError(t, err)
	assert.Equal(t, []string{"two"}, rulesOf(change))
}
