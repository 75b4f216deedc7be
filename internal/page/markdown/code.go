package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"verifydocs/internal/page"
	"verifydocs/internal/page/built"
)

var (
	// fenceLanguage also takes { .python }, and MyST's {code-block} python.
	fenceLanguage = regexp.MustCompile(`^(?:\{\s*\.|\{(?:code|code-block|sourcecode)\}\s*)?([^\s{}=]*)(?:[\s{}]|$)`)
	fenceTitle    = regexp.MustCompile(`(?:^|[\s{,])title=(?:"([^"]*)"|'([^']*)')`)
	// fenceImport asks a plugin of Docusaurus for the code of a file or an address.
	fenceImport = regexp.MustCompile(`\s(?:file=|reference(?:\s|$))`)
	// directive is MyST's, whose content is not code.
	directive         = regexp.MustCompile(`^\{[\w:-]+\}`)
	highlightLanguage = regexp.MustCompile(`^[\w+#.-]*`)
	closingFence      = regexp.MustCompile("^[ \t>]*(?:```|~~~)[`~]*[ \t]*$")
)

func (b *builder) listing(lines []text.Segment) page.Listing {
	var code page.Listing
	for _, line := range lines {
		text := string(line.Value(b.source))
		if strings.Contains(text, "raw") && rawLine.MatchString(text) {
			continue
		}
		b.unread.inCode(line.Start, line.Stop)
		code.Write(text[:line.Padding], page.Range{Start: line.Start - 1, End: line.Start}) // what is left of a tab
		code.Write(text[line.Padding:], page.Range{Start: line.Start, End: line.Start + len(text) - line.Padding})
	}
	return code
}

func (b *builder) indented(n *ast.CodeBlock) *page.Block {
	lines := n.Lines()
	code := b.listing(lines.Sliced(0, lines.Len()))
	code.Line = b.Line(lines.At(0).Start)
	return b.Code(code, lines.At(0).Start, lines.At(lines.Len()-1).Start)
}

func (b *builder) fence(n *ast.FencedCodeBlock) *page.Block {
	code := b.listing(n.Lines().Sliced(0, n.Lines().Len()))
	if n.Info != nil {
		info := string(n.Info.Segment.Value(b.source))
		if match := fenceLanguage.FindStringSubmatch(info); match != nil {
			code.Language = match[1]
		}
		if match := fenceTitle.FindStringSubmatch(info); match != nil {
			code.Title = match[1] + match[2]
		}
		imports := fenceImport.MatchString(info) && (n.Lines().Len() == 0 || strings.Contains(info, "reference"))
		if imports || code.Language == "" && directive.MatchString(info) {
			b.unread.add(n.Info.Segment.Start, n.Info.Segment.Stop)
		}
	}
	// Pos overshoots the fence after a tab.
	line := b.Line(n.Pos())
	start := b.LineStart(line) + max(0, bytes.IndexAny(b.source[b.LineStart(line):], "`~"))
	code.Line = line + 1
	last := line + n.Lines().Len()
	if next, _, _ := bytes.Cut(b.source[b.LineStart(last+1):], []byte("\n")); closingFence.Match(next) {
		last++
	}
	return b.Code(code, start, b.LineStart(last))
}

// regionCode builds a template's code block or a <pre>.
func (b *builder) regionCode(n *regionNode) *page.Block {
	if n.opener.name == "pre" {
		return b.pre(n.opener.offset, n.end)
	}
	lines := n.lines(b.source, n.inner)
	isBlank := func(line text.Segment) bool { return util.IsBlank(line.Value(b.source)) }
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	code := b.listing(lines)
	code.Language = cmp.Or(n.opener.language(), highlightLanguage.FindString(strings.Trim(string(n.opener.attributes), ` "`)))
	code.Line = b.Line(n.inner.Start)
	if len(lines) > 0 {
		code.Line = b.Line(lines[0].Start)
		if last := lines[len(lines)-1].Stop; b.source[last-1] != '\n' {
			code.Write("\n", page.Range{Start: last, End: last + 1})
		}
	}
	return b.Code(code, n.opener.offset, n.end-1)
}

func (b *builder) pre(start, end int) *page.Block {
	for at := start; at < end; at = b.LineStart(b.Line(at) + 1) {
		b.unread.inCode(at, min(end, b.LineStart(b.Line(at)+1)))
	}
	return b.within(built.Code(b.Builder, b.text, page.Range{Start: start, End: end}))
}
