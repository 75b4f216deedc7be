package since

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCoverNew(t *testing.T) {
	const other, table = "my site/docs/other.md", "Old one. Old two.\n\n| Client | Waits |\n|-|-|\n| kcat | 5 |\n"
	for name, test := range map[string]struct {
		change func(project)
		want   []string
	}{
		"nothing": {change: func(project) {}},
		"a changed sentence": {
			func(p project) { p.edit("An aside.", "A remark.") },
			[]string{"docs/café.md:8: new and not covered: A remark."},
		},
		"a new page": {
			func(p project) { p.write("my site/docs/sub/new.mdx", "# New\n\nOld one. New one.") },
			[]string{
				"docs/sub/new.mdx:3: new and not covered: New one.", "docs/sub/new.mdx:3: new and not covered: Old one.",
			},
		},
		"an unlinked page": {
			func(p project) { p.write(other, "New.\n\n"+table) },
			[]string{"docs/other.md:1: new and not covered: New."},
		},
		"a changed header": {
			func(p project) { p.write(other, "| Client | Retries |\n|-|-|\n| kcat | 5 |\n") },
			[]string{"docs/other.md:3: new and not covered: | kcat | 5 |"},
		},
		"a todo claim": {
			func(p project) {
				p.edit("Intro.", "Later.")
				p.write("my site/features/t.feature", "Feature: F\nDocs: café.md\n@todo\nRule: R\n> Later.\n")
			},
			[]string{"docs/café.md:3: new and not covered: Later."},
		},
		"a page that cannot be read": {
			func(p project) { p.write("my site/docs/new.md", "\nCaf\xe9.") },
			[]string{"docs/new.md:2: byte 0xE9 is not UTF-8 text; save the file as UTF-8"},
		},
		"an exempt sentence": {change: func(p project) {
			p.edit("Intro.", "Advice.")
			p.write("my site/features/t.feature", "Feature: F\nDocs: café.md\n@exempt\nRule: R\n> Advice.\nReason: r\n")
		}},
		"a renamed page": {change: func(p project) { p.rename(other, "my site/docs/renamed.md") }},
		"text that moved": {change: func(p project) {
			require.NoError(p, os.Remove(filepath.Join(p.top, other)))
			p.edit("Intro.", "Intro. Old\ntwo.")
		}},
		"a second name for a page": {change: func(p project) { p.link("my site/docs/alias.md", "café.md") }},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.write(other, table)
			p.settle()
			test.change(p)
			change, err := p.compare("my site", Options{Ref: "main", CoverNew: true})
			require.NoError(t, err)
			assert.Equal(t, test.want, problemsOf(change))
		})
	}
}
