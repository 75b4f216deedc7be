package page

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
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

	// boilerplate is what a generator puts around and among the author's text.
	boilerplate = selector(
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
	// spacer is an empty element that only takes up room, and must not be taken for an icon.
	spacer = selector(".katex span, .task-list-indicator")
	// siteHeader is boilerplate unless it holds the page's title.
	siteHeader    = selector("header:not(main *, article *, section *, [role=main] *)")
	topHeading    = selector("h1")
	menu          = selector("nav")
	footnoteLabel = selector("#footnotes > .footnote > a:first-child")

	tabLabel = selector("[role=tab], .tabbed-labels > label, .tabbed-set > label, .sd-tab-label, .book-tabs > label",
		".tablist .tab")
	tabPanel = selector("[role=tabpanel], .tabbed-block, .tabbed-set:not(.tabbed-alternate) > .tabbed-content",
		".tab-pane, .tabpanel, .sd-tab-content, .book-tabs-content")

	admonition      = selector(".admonition, .admonitionblock, .theme-admonition, .book-hint, details")
	admonitionTitle = selector(".admonition-title, .admonitionblock td.icon, [class*=admonitionHeading], summary")
	admonitionKind  = regexp.MustCompile(`\b(?:note|tip|info|important|warning|caution|danger)\b`)

	// caption is the label of what follows it, so it is drawn but is not a sentence.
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

func isBoilerplate(n *html.Node) bool {
	if n.DataAtom == atom.Header && siteHeader.Match(n) {
		return cascadia.Query(n, topHeading) == nil || cascadia.Query(n, menu) != nil
	}
	return boilerplate.Match(n)
}

func elementOf(n *html.Node) element { return element{name: n.Data, attributes: n.Attr} }

func attribute(n *html.Node, key string) string { return elementOf(n).value(key) }

// conceals is element.conceals for a node, except that a hidden tab counts as shown, since a click shows it.
func conceals(n *html.Node) (struck, hidden bool) {
	struck, hidden = elementOf(n).conceals()
	return struck, hidden && !tabPanel.Match(n)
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

// anchorOf gives the name by which a link can lead to an element.
func anchorOf(n *html.Node) string {
	if id := attribute(n, "id"); id != "" || n.DataAtom != atom.A {
		return id
	}
	return attribute(n, "name")
}

// headingID finds the id of a heading, of the section that it opens, or of an anchor in it.
func headingID(n *html.Node) string {
	id := attribute(n, "id")
	if id == "" && opensSection(n) {
		id = attribute(n.Parent, "id")
	}
	for inner := range n.Descendants() {
		id = cmp.Or(id, anchorOf(inner))
	}
	return id
}

func opensSection(n *html.Node) bool {
	for before := n.PrevSibling; before != nil; before = before.PrevSibling {
		if before.FirstChild != nil {
			return false
		}
	}
	return n.Parent.DataAtom == atom.Section || slices.Contains(strings.Fields(attribute(n.Parent, "class")), "section")
}

// mainContent finds the element that holds the page's own text.
func mainContent(document *html.Node) *html.Node {
	content := document
	if found := outermost(document, landmark); len(found) == 1 {
		content = found[0]
	}
	// An article may also be one card among the text, and then it lacks the title.
	if found := outermost(content, article); len(found) == 1 {
		headings := outermost(content, heading)
		if len(headings) > 0 && slices.Contains(slices.Collect(headings[0].Ancestors()), found[0]) {
			return found[0]
		}
	}
	return content
}

// outermost lists the visible descendants of parent that match m, leaving out those that are inside another match.
func outermost(parent *html.Node, m cascadia.Matcher) (found []*html.Node) {
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode {
			continue
		}
		inner := []*html.Node{n}
		if !m.Match(n) {
			inner = outermost(n, m)
		}
		// Boilerplate has many selectors, so they are tried only on the way to a match.
		if len(inner) == 0 || isBoilerplate(n) {
			continue
		}
		if _, hidden := conceals(n); !hidden {
			found = append(found, inner...)
		}
	}
	return found
}
