package built

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"verifydocs/internal/page"
)

func selector(alternatives ...string) cascadia.Matcher {
	return cascadia.MustCompile(strings.Join(alternatives, ", "))
}

// What generators and their themes mean by their markup.
var (
	landmark      = selector("main", "[role=main]")
	article       = selector("article")
	heading       = selector("h1, h2, h3, h4, h5, h6")
	documentTitle = selector("head > title")
	preformatted  = selector("pre")

	// furniture is what a generator puts around and among the author's text.
	furniture = selector(
		"head, nav, footer:not(blockquote *), button:not(p *), select, textarea",
		// The controls of tabs, and the icons of links that lead to other sites.
		".tabbed-set > input, .sd-tab-set > input, .book-tabs > input, a svg[class*=xternal], a i[class*=xternal]",
		"[role=navigation], [role=search], [role=banner], [role=contentinfo], [role=doc-toc]",
		"#toc, #footer, #sidebar, #TableOfContents, #markdown-toc, div.toc, aside.toc, .breadcrumb, .breadcrumbs",
		".headerlink, .hash-link, .header-anchor, .skip-link, .edit-this-page",
		// The marks of footnotes.
		"[role=doc-noteref], [data-footnote-ref], [data-footnote-backref]",
		".footnote-ref, .footnote-backref, .footnote-reference, .reversefootnote, sup.footnote, sup.footnoteref",
		// MkDocs and Material.
		".md-sidebar, .md-content__button, .md-source-file, .md-feedback",
		// Sphinx.
		".toctree-wrapper, .viewcode-link, .sphinxsidebar, aside.footnote > .label, aside.footnote > .backrefs",
		// Asciidoctor.
		"#header > .details, .conum, i.conum + b",
		// Docusaurus.
		".theme-doc-toc-mobile, .theme-doc-version-badge, .theme-doc-version-banner, .docsNavContainer, .docs-prevnext",
		// Hugo's Book and Docsy.
		".book-menu, .book-toc, .book-header, .td-sidebar, .td-sidebar-toc, .td-page-meta",
	)
	// spacer is empty and no icon.
	spacer = selector(".katex span, .task-list-indicator")
	// siteHeader is furniture unless it holds the page's title.
	siteHeader    = selector("header:not(main *, article *, section *, [role=main] *)")
	title         = selector("h1")
	menu          = selector("nav")
	footnoteLabel = selector("#footnotes > .footnote > a:first-child")

	tabLabel = selector("[role=tab], .tabbed-labels > label, .tabbed-set > label, .sd-tab-label, .book-tabs > label",
		".tablist .tab")
	tabPanel = selector("[role=tabpanel], .tabbed-block, .tabbed-set:not(.tabbed-alternate) > .tabbed-content",
		".tab-pane, .tabpanel, .sd-tab-content, .book-tabs-content")

	admonition      = selector(".admonition, .admonitionblock, .theme-admonition, .book-hint, details")
	admonitionTitle = selector(".admonition-title, .admonitionblock td.icon, [class*=admonitionHeading], summary")
	admonitionKind  = regexp.MustCompile(`\b(?:note|tip|info|important|warning|caution|danger)\b`)

	// caption names what follows it, and is no statement.
	caption = selector("caption, .rubric, .paragraph > .title, .ulist > .title, .olist > .title, .dlist > .title",
		".exampleblock > .title, .imageblock > .title, .openblock > .title, .admonitionblock .content > .title")
	// layoutTable only arranges its content.
	layoutTable = selector("[role=presentation], .highlighttable, .highlight table, table.footnote",
		".admonitionblock > table, .colist > table, .hdlist > table")
	majorHeading = selector("h1, h2")

	codeTitle = selector(".highlight span.filename, .code-block-caption, [class*=codeBlockTitle]",
		".listingblock > .title, .literalblock > .title, figure:haschild(pre) > figcaption:first-child")
	codeWrapper = selector(".highlight, pre, code")
	lineNumber  = selector(".linenos, .lineno, .linenodiv, .line-numbers-rows, .gutter, .rouge-gutter",
		".chroma .ln, .chroma .lnt", "[style*='user-select:none'], [style*='user-select: none']")
	// brokenLine ends in a <br>, so a line feed in it only keeps an empty line from collapsing.
	brokenLine = selector(".token-line:haschild(br)")
	// noLanguage is what highlighters call the language of a block that names none.
	noLanguage = strings.Fields("default fallback none nohighlight plaintext text")
)

func isFurniture(n *html.Node) bool {
	if n.DataAtom == atom.Header && siteHeader.Match(n) {
		return cascadia.Query(n, title) == nil || cascadia.Query(n, menu) != nil
	}
	return furniture.Match(n)
}

// conceals is [page.Conceals], except that a tab is shown, since a click shows it.
func conceals(n *html.Node) (struck, hidden bool) {
	struck, hidden = page.Conceals(n.Data, attributes(n))
	return struck, hidden && !tabPanel.Match(n)
}

func attributes(n *html.Node) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, a := range n.Attr {
			if !yield(a.Key, a.Val) {
				return
			}
		}
	}
}

func isHidden(n *html.Node) bool {
	_, hidden := conceals(n)
	return hidden
}

// languageOf gives the language that an element names for the code in it, if it names one.
func languageOf(n *html.Node) (language string, named bool) {
	language = attribute(n, "data-lang") + attribute(n, "data-language")
	classes := strings.Fields(attribute(n, "class"))
	prefixes := []string{"language-"}
	if n.DataAtom == atom.Pre || n.DataAtom == atom.Code {
		prefixes = append(prefixes, "lang-")
	} else if slices.Contains(classes, "notranslate") {
		prefixes = append(prefixes, "highlight-")
	}
	for _, class := range classes {
		for _, prefix := range prefixes {
			if name, ok := strings.CutPrefix(class, prefix); ok {
				language = name
			}
		}
	}
	if slices.Contains(noLanguage, language) {
		return "", true
	}
	return language, language != ""
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// anchorOf gives the name by which a link can lead to an element.
func anchorOf(n *html.Node) string {
	if id := attribute(n, "id"); id != "" || n.DataAtom != atom.A {
		return id
	}
	return attribute(n, "name")
}
