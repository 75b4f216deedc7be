package page

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	admonitionFence = regexp.MustCompile(`^:{3,}[ \t]*(?:\{?([A-Za-z][\w-]*)\}?(.*?))?\s*$`)
	// slashFence opens or closes a PyMdown block, as in "/// note". Lines of slashOptions may follow the opening one.
	slashFence      = regexp.MustCompile(`^/{3,}[ \t]*(?:([a-z][\w-]*)[ \t]*(?:\|(.*?))?)?\s*$`)
	slashOptions    = regexp.MustCompile(`^(?:[ \t]{4,}\w+:.*\n)*`)
	moduleStatement = regexp.MustCompile(`^(?:import\s+(?:["'{*]|[\w$]+\s*(?:,\s*[{*]|from\s+["']))|` +
		`export\s+(?:[{*]|default\s|(?:const|let|var)\s+(?:[{\[]|[\w$]+\s*=)|(?:async\s+)?function\b.*\(|class\s.*\{))`)
)

// openMarkup reads whole lines of tags, comments, imports or exports, or an admonition's fence.
func openMarkup(r *markdownReader, parent ast.Node, reader text.Reader) *extensionNode {
	_, segment := reader.PeekLine()
	source := reader.Source()
	start, end := segment.Start+util.TrimLeftSpaceLength(source[segment.Start:segment.Stop]), 0
	if start == segment.Stop || r.isIndentedCode(start) {
		return nil
	}
	node := &extensionNode{isLeaf: true}
	var fence []string // the line, the type and the title
	switch line := source[start:segment.Stop]; line[0] {
	case ':':
		if fence = admonitionFence.FindStringSubmatch(string(line)); fence != nil {
			end = segment.Stop
		}
	case '/':
		fence, end = r.slashFence(source, start, segment.Stop)
	case 'i', 'e':
		if start < r.unwrapped.End {
			source = source[:r.unwrapped.End-1]
		}
		if parent.Kind() == ast.KindDocument && !r.inParagraph() && !r.inCell && moduleStatement.Match(line) {
			end = start + r.moduleLength(source[start:])
		}
	default:
		node.tags, end = r.markupLines(source, start, segment.Stop)
	}
	r.checkSearches(start)
	if end == 0 {
		return nil
	}
	r.track(node.tags)
	node.next = func(reader text.Reader) parser.State { return skipTo(reader, end) }
	node.build = func() {
		if fence == nil {
			r.tagLine(node)
			return
		}
		// As in ::: module.Class, for mkdocstrings, and :::code source="a.java":::, for Microsoft Learn.
		if strings.HasPrefix(fence[2], ".") || strings.Contains(fence[2], " source=") {
			r.addUnread(node.Pos(), end)
		}
		r.fence(node, fence[1], fence[2])
	}
	return node
}

// skipTo consumes as much of a line as stands before an offset.
func skipTo(reader text.Reader, end int) parser.State {
	_, segment := reader.PeekLine()
	switch {
	case end <= segment.Start:
		return parser.Close
	case end < segment.Stop-1:
		reader.Advance(segment.Padding + end - segment.Start)
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// slashFence reads a PyMdown fence and its options. The end is 0 if the line is not such a fence.
func (r *markdownReader) slashFence(source []byte, start, lineEnd int) (fence []string, end int) {
	switch fence = slashFence.FindStringSubmatch(string(source[start:lineEnd])); {
	case fence == nil || fence[1] == "" && r.slashFences == 0:
		return nil, 0
	case fence[1] == "":
		r.slashFences--
		return fence, lineEnd
	}
	r.slashFences++
	return fence, lineEnd + len(slashOptions.Find(source[lineEnd:min(len(source), lineEnd+maxTemplateTag)]))
}

// markupLines reads markup from start, and gives an end of 0 when text follows it on the same line.
func (r *markdownReader) markupLines(source []byte, start, lineEnd int) (tags []markup, end int) {
	interrupts := r.inParagraph()
	for end = start; end < len(source) && source[end] != '\n'; {
		m, ok := r.scanAt(source, end)
		if !ok && r.isMDX(end) && !interrupts && source[end] == '{' {
			m = markup{offset: end, length: r.expression(source[end:]), expression: true}
			ok = m.length > 0
		}
		if !ok && end == start && bytes.HasPrefix(source[end:], []byte("<!--")) { // it hides the rest of the page
			m, ok = markup{length: len(source) - end, comment: true}, true
		}
		if !ok {
			if end < lineEnd {
				return nil, 0
			}
			break
		}
		tags = append(tags, m)
		end += m.length + blanks(source[end+m.length:])
	}
	if interrupts && !slices.ContainsFunc(tags, r.endsParagraph) {
		return nil, 0
	}
	return tags, end
}

// endsParagraph reports whether markup on a line of its own ends the paragraph above it. An inline tag does not, since
// line wrapping may have put it there.
func (r *markdownReader) endsParagraph(m markup) bool {
	if m.comment || m.template != "" || slices.Contains(blockTags, m.name) {
		return true
	}
	if m.closing {
		return slices.Contains(r.openTags, m.name)
	}
	return m.opens() && m.name[0] >= 'A' && m.name[0] <= 'Z'
}

var mdxFence = regexp.MustCompile("^\\s*(`{3,}|~{3,})[ \t]*mdx-code-block\\s*$")

// openMDXFence passes over the fences of Docusaurus's mdx-code-block, whose content is MDX and not code.
func openMDXFence(r *markdownReader, _ ast.Node, reader text.Reader) *extensionNode {
	line, segment := reader.PeekLine()
	if segment.Start <= r.unwrapped.End && r.unwrapped.End < segment.Stop && r.unwrapped.End > 0 {
		return &extensionNode{isLeaf: true}
	}
	match := mdxFence.FindSubmatch(line)
	if match == nil || segment.Start < r.unwrapped.End || r.context.BlockIndent() > 3 {
		return nil
	}
	r.unwrapped = Range{segment.Stop, segment.Stop}
	for line := range bytes.Lines(reader.Source()[segment.Stop:]) {
		if at := bytes.Index(line, match[1]); at >= 0 && closingFence.Match(bytes.TrimSpace(line)) {
			r.unwrapped.End += at
			break
		}
		r.unwrapped.End += len(line)
	}
	return &extensionNode{isLeaf: true}
}

var (
	mkdocsAdmonition = regexp.MustCompile(`^\s*(?:!!!|\?\?\?\+?) ?([\w-]*)(?: +[\w-]+)* *(".*")?\s*$`)
	mkdocsTab        = regexp.MustCompile(`^\s*===[!+]{0,2} +"(.*)"\s*$`)
	footnoteStart    = regexp.MustCompile(`^\s*\[\^([^\s\[\]]+)\]:[ \t]*`)
	definitionStart  = regexp.MustCompile(`^ *:[ \t]+`)
	abbreviation     = regexp.MustCompile(`^\*\[[^\[\]]+\]: `)
)

// openBox reads the first line of a box, which is a block whose content is indented below that line: a footnote, a
// definition, or an admonition or tab of MkDocs.
func openBox(r *markdownReader, parent ast.Node, reader text.Reader) *extensionNode {
	line, segment := reader.PeekLine()
	node, indent := &extensionNode{isBox: true}, max(0, r.context.BlockIndent())
	if indent > 3 {
		return nil
	}
	node.next = func(reader text.Reader) parser.State { return indented(reader, indent+1, indent+4) }
	if match := footnoteStart.FindSubmatch(line); match != nil {
		r.footnotes[string(match[1])] = true
		reader.Advance(len(match[0]))
	} else if start := definitionStart.Find(line); start != nil && followsTerm(parent) {
		reader.Advance(len(start))
	} else if abbreviation.Match(line) { // it only supplies a tooltip
		node.isLeaf = true
	} else if match := mkdocsTab.FindSubmatch(line); match != nil {
		node.build = func() { r.box(node, "tab", string(match[1])) }
		reader.AdvanceToEOL()
	} else if match := mkdocsAdmonition.FindSubmatch(line); match != nil {
		if match[2] == nil && (len(match[1]) == 0 || !opensIndented(reader.Source()[segment.Stop:])) {
			return nil // with no title and nothing indented below it, the line is an exclamation
		}
		node.build = func() { r.box(node, cmp.Or(string(match[1]), "note"), strings.Trim(string(match[2]), `"`)) }
		reader.AdvanceToEOL()
	} else {
		return nil
	}
	return node
}

// box builds a tab, or an admonition of some other type.
func (r *markdownReader) box(n ast.Node, kind, title string) {
	if kind == "tab" {
		r.drawLabel(r.inline(title))
		r.blocks(n)
	} else {
		r.admonitionAround(n, kind, title)
	}
}

// followsTerm reports whether the last block is a term of one line, or another definition.
func followsTerm(parent ast.Node) bool {
	last := parent.LastChild()
	box, isExtension := last.(*extensionNode)
	return isExtension && box.isBox || ast.IsParagraph(last) && last.Lines().Len() == 1
}

// opensIndented reports whether the first line with text is indented.
func opensIndented(source []byte) bool {
	first := len(source) - len(bytes.TrimLeft(source, " \t\n>"))
	return first > 0 && source[first-1] != '\n'
}

// indented keeps a block open if the line is blank, or is indented by at least least columns. It consumes up to most
// columns of the indentation.
func indented(reader text.Reader, least, most int) parser.State {
	line, _ := reader.PeekLine()
	width, _ := util.IndentWidth(line, reader.LineOffset())
	if width < least && !util.IsBlank(line) {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, most)))
	return parser.Continue | parser.HasChildren
}

var blockStart = regexp.MustCompile("^\\s*(?:```|~~~|#{1,6} |[-*+] |1[.)] )")

// openIndent strips indentation that is only layout, as in MDX or between tags, so that goldmark does not read the
// lines as a code block.
func openIndent(r *markdownReader, _ ast.Node, reader text.Reader) *extensionNode {
	line, segment := reader.PeekLine()
	width, length := util.IndentWidth(line, reader.LineOffset())
	if width < 4 || util.IsBlank(line) || !r.ignoresIndent(segment.Start) || r.inParagraph() && !blockStart.Match(line) {
		return nil
	}
	reader.Advance(length)
	return &extensionNode{next: func(reader text.Reader) parser.State {
		if r.context.LastOpenedBlock().Node.Kind() == ast.KindFencedCodeBlock { // only its fence ends it
			return indented(reader, 0, width)
		}
		return indented(reader, width, width)
	}}
}

// openRegion reads a region: a template's code block, a <pre> or a <table>, with only tags before it on its line.
// A region runs to its closing tag, even over blank lines. The node's children are the rest of that tag's line.
func openRegion(r *markdownReader, _ ast.Node, reader text.Reader) *extensionNode {
	_, segment := reader.PeekLine()
	if r.isIndentedCode(segment.Start) {
		return nil
	}
	source, node, end := reader.Source(), &extensionNode{}, 0
	start := segment.Start + util.TrimLeftSpaceLength(source[segment.Start:segment.Stop])
	margin := source[max(0, start-4*maxDepth):start]
	margin = margin[bytes.LastIndexByte(margin, '\n')+1:]
	for at := start; at < segment.Stop; {
		m, ok := r.scanAt(source, at)
		if !ok {
			break
		}
		if end = r.region(node, source, m, margin); end > 0 {
			break
		}
		node.tags, at = append(node.tags, m), m.end()+blanks(source[m.end():])
	}
	r.checkSearches(start)
	if end == 0 {
		return nil
	}
	r.track(node.tags)
	for line := []byte{}; line != nil && segment.Stop < end; line, segment = reader.PeekLine() {
		reader.AdvanceLine()
	}
	reader.Advance(segment.Padding + max(0, end-segment.Start))
	return node
}

var (
	highlightEnd     = regexp.MustCompile(`\{(?:%-?\s*endhighlight\s*-?%|\{[<%]\s*/\s*highlight\s*[>%]\})\}`)
	codeShortcodeEnd = regexp.MustCompile(`\{\{<\s*/\s*(?:tab|code|code-block)\s*>\}\}`)
	preCloser        = regexp.MustCompile(`</pre\s*>`)
	// computedPre is the content of a <pre> that is a JSX expression.
	computedPre = regexp.MustCompile("^\\s*(?:<code[^>]*>\\s*)?\\{`")
)

// region sets up the node for the region that a tag opens, and gives its end, or 0 if the tag opens none.
func (r *markdownReader) region(node *extensionNode, source []byte, m markup, margin []byte) int {
	var closer Range
	switch {
	case m.template == "highlight" && !m.closing:
		closer = r.closer(source, m.end(), highlightEnd)
	case m.language() != "" && (m.template != "tab" || !r.textTabs):
		closer = r.closer(source, m.end(), codeShortcodeEnd)
		if closer.End > 0 && bytes.Contains(source[m.end():closer.Start], []byte("```")) { // it is Markdown after all
			r.budget -= closer.End - m.end()
			return 0
		}
	case m.opens() && m.name == "pre":
		end := r.preEnd(source, m.end())
		if end > 0 {
			node.code = func() { r.pre(m.offset, end) }
		}
		return end
	case m.opens() && elementName(m.name) == "table" && !r.inCell:
		parts, end := r.tableParts(source, m)
		if end > 0 {
			node.build = func() {
				r.htmlTable(parts, margin)
				r.blocks(node)
			}
		}
		return end
	}
	if closer.End > 0 {
		node.code = func() { r.templateCode(m, linesWithin(r.source, Range{m.end(), closer.Start}, margin), closer.End) }
	}
	return closer.End
}

// closer finds the next closing tag. The range is zero if there is none.
func (s *scanner) closer(source []byte, from int, tag *regexp.Regexp) Range {
	at := tag.FindIndex(source[from:])
	if at == nil {
		s.budget -= len(source) - from
		return Range{}
	}
	return Range{from + at[0], from + at[1]}
}

// preEnd gives the end of the <pre> whose content starts at an offset, or 0.
func (s *scanner) preEnd(source []byte, from int) int {
	if computedPre.Match(source[from:min(len(source), from+maxTemplateTag)]) {
		return 0
	}
	return s.closer(source, from, preCloser).End
}

// linesWithin cuts part of a region into lines, without the margin of the list item or quote that holds the region.
func linesWithin(source []byte, within Range, margin []byte) (lines []text.Segment) {
	marginal := " \t"
	if bytes.Contains(margin, []byte(">")) {
		marginal += ">"
	}
	at, most := within.Start, 0 // the first line starts within a line of the source
	for line := range bytes.Lines(source[within.Start:within.End]) {
		width := min(most, len(line)-len(bytes.TrimLeft(line, marginal)))
		lines = append(lines, text.NewSegment(at+width, at+len(line)))
		at, most = at+len(line), len(margin)
	}
	return lines
}
