// Package formats tells a page's format by its file name.
package formats

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/page/built"
	"verifydocs/internal/page/markdown"
)

var markdownParsers = map[string]func(source string) (*page.Page, error){
	".md":       markdown.Parse,
	".markdown": markdown.Parse,
	".mdx":      markdown.ParseMDX,
}

// generator is a program that builds pages from files that are not read as they are.
type generator struct{ language, command string }

var (
	asciidoctor = generator{"AsciiDoc", "asciidoctor -R docs -D site %s"}
	sphinx      = generator{"reStructuredText", "sphinx-build docs site"}
	generators  = map[string]generator{".adoc": asciidoctor, ".asciidoc": asciidoctor, ".asc": asciidoctor, ".rst": sphinx}
)

// ErrNoPage is the error for a file in no format. It reads as the end of a sentence about the file.
var ErrNoPage = errors.New("is not a .md, .mdx or .html file")

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// IsPage reports whether a file name is that of a page.
func IsPage(name string) bool { return IsMarkdown(name) || IsBuilt(name) }

// IsMarkdown reports whether a file name is that of a Markdown or MDX page.
func IsMarkdown(name string) bool { return markdownParsers[extension(name)] != nil }

// IsBuilt reports whether a file name is that of a built page.
func IsBuilt(name string) bool { return extension(name) == ".html" || extension(name) == ".htm" }

// NeedsBuild reports whether a file name is that of a page which is read only once it is built.
func NeedsBuild(name string) bool { return generators[extension(name)] != generator{} }

// IsSource reports whether a built page may come from a file of some name.
func IsSource(name string) bool { return IsMarkdown(name) || NeedsBuild(name) }

// Stem gives what a page and its source are both called: the file's name or, for an index, its folder's.
func Stem(name string) string {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if dir := path.Dir(name); dir != "." && (stem == "index" || stem == "_index" || stem == "README") {
		return path.Base(dir)
	}
	return stem
}

// Refuse gives the reason why a file is no page, and says how to check it if it [NeedsBuild].
func Refuse(name string) error {
	g, known := generators[extension(name)]
	if !known {
		return ErrNoPage
	}
	command := strings.Replace(g.command, "%s", path.Join("docs", name), 1)
	return fmt.Errorf("is %s, so check its built page: build it, as with `%s`, then pass --docs site and name %s",
		g.language, command, strings.TrimSuffix(name, path.Ext(name))+".html")
}

// Parse reads a page's file. The error is that of [Refuse], or a [*page.Refusal].
func Parse(name string, content []byte) (*page.Page, error) {
	if !IsPage(name) {
		return nil, Refuse(name)
	}
	source, err := page.Decode(content)
	if err != nil {
		return nil, err
	}
	if IsBuilt(name) {
		return built.Parse(source, markdown.Inline)
	}
	return markdownParsers[extension(name)](source)
}

// ParseOrBlank is Parse for a copy of a page that cannot be mended, as in stored results or an old commit.
// It gives a blank page for one that is refused.
func ParseOrBlank(name string, content []byte) *page.Page {
	parsed, err := Parse(name, content)
	if err != nil {
		return page.NewBuilder("").Finish(nil, markdown.Inline)
	}
	return parsed
}
