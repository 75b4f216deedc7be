package since

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

const (
	pageFile   = "my site/docs/café.md"
	samplePage = "# Title\n\nIntro.\n\n## One\n\nFirst claim.\nAn aside.\n\n## Two\n\nSecond claim.\n\n```sh\nls\n```\n"
)

func oneClaim(section, quote string) string {
	return "Feature: F\n  Docs: café.md#" + section + "\n  Rule: " + section + "\n    > " + quote +
		"\n    Scenario: S\n      Then it holds\n"
}

// project is a repository on a branch off main, with the site in a subdirectory.
type project struct {
	*testing.T
	top string
}

func newProject(t *testing.T) project {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	p := project{t, t.TempDir()}
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(p.top))
	p.git("init", "-q", "-b", "main")
	p.write(pageFile, samplePage)
	p.write("my site/features/one.feature", oneClaim("one", "First claim."))
	p.write("my site/features/two.feature", oneClaim("two", "Second claim."))
	p.commit()
	p.git("checkout", "-q", "-b", "topic")
	return p
}

func (p project) git(args ...string) {
	settings := []string{"-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "protocol.file.allow=always"}
	_, err := git(p.Context(), p.top, append(settings, args...)...)
	require.NoError(p, err)
}

func (p project) commit() {
	p.git("add", "-A")
	p.git("commit", "-q", "-m", "Change")
}

func (p project) write(name, content string) {
	file := filepath.Join(p.top, name)
	require.NoError(p, os.MkdirAll(filepath.Dir(file), 0o755))
	require.NoError(p, os.WriteFile(file, []byte(content), 0o644))
}

func (p project) edit(old, replacement string) {
	p.write(pageFile, strings.Replace(samplePage, old, replacement, 1))
}

func (p project) addStep() {
	p.write("my site/features/one.feature", oneClaim("one", "First claim.")+"      And it holds\n")
}

func (p project) rename(from, to string) {
	require.NoError(p, os.Rename(filepath.Join(p.top, from), filepath.Join(p.top, to)))
}

func load(docs, features source.Tree) *claims.Guide {
	return claims.Load(docs, features, model.Vocabulary{Phrases: []model.Phrase{
		{Pattern: regexp.MustCompile(`^it holds(?:, and (?P<verb>\w+))?.*$`), Asserts: true},
		{Pattern: regexp.MustCompile(`^it prints block (?P<block>.+)$`), Asserts: true},
	}})
}

// compare gives the change from a directory that holds docs and features.
func (p project) compare(dir string, o Options) (Change, error) {
	p.Chdir(filepath.Join(p.top, dir))
	tree := func(dir string) source.Tree { return source.Tree{FS: os.DirFS(dir), Dir: dir} }
	guide := load(tree("docs"), tree("features"))
	require.False(p, model.Faulty(guide.Problems), guide.Problems)
	usesNothing := func(*claims.Binding) Use { return Use{} }
	o.ReadSettings = func(source.Tree) (settings.File, error) { return settings.File{}, nil }
	o.Load = func(_ settings.File, docs, features source.Tree) Project {
		return Project{Guide: load(docs, features), Use: usesNothing}
	}
	return Affected(p.Context(), Project{Guide: guide, Use: usesNothing}, o)
}

func (p project) affected(ref string) (Change, error) { return p.compare("my site", Options{Ref: ref}) }

// settle makes the working tree the base.
func (p project) settle() {
	p.commit()
	p.git("branch", "-f", "main")
}

// rulesOf names the Rule of each affected scenario.
func rulesOf(change Change) (rules []string) {
	for s := range change.Scenarios {
		rules = append(rules, s.Claim.RuleName)
	}
	return rules
}

func problemsOf(change Change) (problems []string) {
	for _, problem := range change.Problems {
		problems = append(problems, problem.String())
	}
	return problems
}

func TestAffected(t *testing.T) {
	both := []string{"one", "two"}
	for name, test := range map[string]struct {
		change          func(project)
		rules, warnings []string
		why             string
	}{
		"nothing":               {change: func(project) {}},
		"elsewhere on the page": {change: func(p project) { p.edit("Intro.", "\n\n*Intro.*\n") }},
		"line endings":          {change: func(p project) { p.write(pageFile, strings.ReplaceAll(samplePage, "\n", "\r\n")) }},
		"unlinked page":         {change: func(p project) { p.write("my site/docs/new.md", "New.") }},
		"deleted line":          {change: func(p project) { p.edit("An aside.\n", "") }},
		"a step":                {change: func(p project) { p.addStep(); p.commit() }, rules: []string{"one"}},
		"a block that no scenario runs": {
			change:   func(p project) { p.edit("ls", "ls -l"); p.commit() },
			warnings: []string{"docs/café.md:14: warning: new and not covered: sh code block"},
		},
		"new sentence": {
			change:   func(p project) { p.edit("An aside.", "An\naside. It is new.") },
			warnings: []string{"docs/café.md:9: warning: new and not covered: It is new."},
		},
		"new sentence with an untracked feature": {
			change: func(p project) {
				p.edit("Intro.", "Covered.")
				p.write("my site/features/né w.feature", oneClaim("title", "Covered."))
			},
			rules: []string{"title"},
		},
		"ignored feature": {
			change: func(p project) {
				p.write(".gitignore", "made.feature\n")
				p.write("my site/features/made.feature", oneClaim("title", "Intro."))
			},
			rules: []string{"title"},
		},
		"renamed feature": {
			change: func(p project) { p.rename("my site/features/one.feature", "my site/features/1.feature"); p.commit() },
		},
		"renamed page": {
			change: func(p project) {
				p.rename(pageFile, "my site/docs/tea.md")
				p.write("my site/features/one.feature", strings.Replace(oneClaim("one", "First claim."), "café", "tea", 1))
				p.write("my site/features/two.feature", strings.Replace(oneClaim("two", "Second claim."), "café", "tea", 1))
			},
		},
		"deleted Rule": {
			change:   func(p project) { p.rename("my site/features/two.feature", "two.txt") },
			warnings: []string{"docs/café.md:12: notice: no longer proved: Second claim."},
		},
		"deleted Rule and sentence": {change: func(p project) {
			p.rename("my site/features/two.feature", "two.txt")
			p.edit("Second claim.", "")
		}},
		"deleted Rule, whose sentence is reworded": {
			change: func(p project) {
				p.rename("my site/features/two.feature", "two.txt")
				p.edit("Second claim.", "Other claim.")
			},
			warnings: []string{"docs/café.md:12: warning: new and not covered: Other claim."},
		},
		"the last Rules of a page": {
			change: func(p project) {
				p.rename("my site/features/two.feature", "two.txt")
				p.write("my site/docs/tea.md", "# One\n\nOwn claim.\n")
				p.write("my site/features/one.feature", strings.Replace(oneClaim("one", "Own claim."), "café", "tea", 1))
			},
			warnings: []string{
				"docs/café.md:7: notice: no longer proved: First claim.",
				"docs/café.md:12: notice: no longer proved: Second claim.",
			},
		},
		"exempted Rule": {
			change: func(p project) {
				p.write("my site/features/two.feature",
					"Feature: F\n  Docs: café.md#two\n  @exempt\n  Rule: two\n    > Second claim.\n    Reason: Hard.\n")
			},
			warnings: []string{"docs/café.md:12: notice: no longer proved: Second claim."},
		},
		"main has moved on": {change: func(p project) {
			p.git("checkout", "-q", "main")
			p.addStep()
			p.commit()
			p.git("checkout", "-q", "topic")
		}},
		"workflow": {
			change: func(p project) { p.write(".github/workflows/ci.yml", "on: push") },
			rules:  both, why: "Every claim is affected: .github/workflows/ci.yml changed",
		},
		"another module's steps": {change: func(p project) { p.write("go.mod", "module other\n"); p.write("steps/a.go", "") }},
		"our own steps": {
			change: func(p project) {
				p.write("go.mod", "module verifydocs\n")
				p.settle()
				p.write("steps/a.go", "")
			},
			rules: both, why: "Every claim is affected: steps/a.go changed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			test.change(p)
			change, err := p.affected("main")
			require.NoError(t, err)
			assert.ElementsMatch(t, test.rules, rulesOf(change))
			assert.Equal(t, test.warnings, problemsOf(change))
			assert.Equal(t, test.why, strings.Join(change.Notes, "\n"))
		})
	}
}

// The base is read only in part. A feature that has not changed must still be read when something that it uses has.
func TestAnUnchangedFeatureFollowsItsOwnSteps(t *testing.T) {
	const steps, name = "@steps\nFeature: S\n  Scenario: it is so\n    Then it holds\n", "my site/features/steps.feature"
	for change, edit := range map[string]func(project){
		"edited": func(p project) { p.write(name, steps+"    And it holds again\n") },
		"moved and edited": func(p project) {
			p.rename(name, "steps.txt")
			p.write("my site/features/other.feature", steps+"    And it holds again\n")
		},
		"no longer defined twice": func(p project) {
			p.write("my site/features/twice.feature", steps)
			p.settle()
			p.rename("my site/features/twice.feature", "twice.txt")
		},
	} {
		t.Run(change, func(t *testing.T) {
			p := newProject(t)
			p.write(name, steps)
			p.write("my site/features/one.feature", oneClaim("one", "First claim.")+"      And it is so\n")
			p.settle()
			edit(p)
			found, err := p.affected("main")
			require.NoError(t, err)
			assert.Equal(t, []string{"one"}, rulesOf(found))
		})
	}
}

func TestRefsThatCannotBeUsed(t *testing.T) {
	p := newProject(t)
	p.git("checkout", "-q", "--orphan", "apart")
	p.write("other", "")
	p.commit()
	for ref, want := range map[string]string{
		"release":      `fetch origin release:release`,
		"--output=out": `is not a ref`,
		"":             `is not a ref`,
		"main":         `no commit in common`,
	} {
		_, err := p.affected(ref)
		assert.ErrorContains(t, err, want)
	}
	require.NoError(t, os.RemoveAll(filepath.Join(p.top, ".git")))
	_, err := p.affected("main")
	assert.ErrorContains(t, err, "not in a git repository")
}

func TestAdviceMendsAShallowClone(t *testing.T) {
	origin := newProject(t)
	origin.addStep()
	origin.commit()
	for name, option := range map[string]string{"ref is missing": "--single-branch", "base is missing": "--no-single-branch"} {
		t.Run(name, func(t *testing.T) {
			clone := project{t, t.TempDir()}
			clone.git("clone", "-q", "--depth=1", option, "file://"+origin.top, ".")
			_, err := clone.affected("origin/main")
			require.ErrorContains(t, err, "fetch-depth: 0")
			clone.git(strings.Fields(regexp.MustCompile(`run: git (.*)`).FindStringSubmatch(err.Error())[1])...)

			change, err := clone.affected("origin/main")
			require.NoError(t, err)
			assert.Len(t, change.Scenarios, 1)
			_, err = clone.affected("main")
			assert.ErrorContains(t, err, "did you mean origin/main?")
		})
	}
}
