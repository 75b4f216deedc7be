package docs_test

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/page"
)

var checkout = os.DirFS("..")

// read parses the pages of the checkout that match some patterns, by their paths.
func read(t *testing.T, patterns ...string) map[string]*page.Page {
	pages := map[string]*page.Page{}
	for _, pattern := range patterns {
		names, err := fs.Glob(checkout, pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			content, err := fs.ReadFile(checkout, name)
			require.NoError(t, err)
			pages[name], err = page.Parse(name, content)
			require.NoError(t, err)
		}
	}
	return pages
}

func TestTheManualIsShort(t *testing.T) {
	words := 0
	for _, p := range read(t, "README.md", "docs/*.md") {
		words += len(strings.Fields(p.Source))
	}
	assert.Less(t, words, 18_000, "what a message or --help can say need not be in the manual")
}

func TestLinksLeadSomewhereAndReachEveryPage(t *testing.T) {
	pages := read(t, "README.md", "docs/*.md", "docs/*/*.md")
	reached := map[string]bool{}
	var follow func(name string)
	follow = func(name string) {
		reached[name] = true
		for _, link := range pages[name].Links {
			address, err := url.Parse(link.Target)
			require.NoError(t, err)
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = path.Join(path.Dir(name), address.Path)
			}
			_, err = fs.Stat(checkout, target)
			if !assert.NoError(t, err, "%s:%d", name, link.Line) || pages[target] == nil {
				continue
			}
			if address.Fragment != "" {
				assert.True(t, pages[target].HasAnchor(address.Fragment), "%s:%d: %s", name, link.Line, link.Target)
			}
			if !reached[target] {
				follow(target)
			}
		}
	}
	follow("README.md")
	for name := range pages {
		assert.True(t, reached[name], "no link leads to %s", name)
	}
}
