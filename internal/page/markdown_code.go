package page

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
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

// listing reads some lines of code. first is the number of the first one's line in the page.
func (r *markdownReader) listing(lines []text.Segment, first int) *listing {
	l := &listing{line: first}
	for _, line := range lines {
		code := string(line.Value(r.source))
		if strings.Contains(code, "raw") && rawLine.MatchString(code) {
			continue
		}
		r.unreadInCode(line.Start, line.Stop)
		l.write(code[:line.Padding], byteAt(line.Start-1)) // what is left of a tab
		l.write(code[line.Padding:], Range{line.Start, line.Start + len(code) - line.Padding})
	}
	return l
}

func (r *markdownReader) fencedCode(n *ast.FencedCodeBlock) {
	line := r.lineAt(n.Pos())
	l := r.listing(linesOf(n), line+1)
	if n.Info != nil {
		info := string(n.Info.Segment.Value(r.source))
		l.language, l.title = captured(fenceLanguage, info), captured(fenceTitle, info)
		imports := fenceImport.MatchString(info) && (n.Lines().Len() == 0 || strings.Contains(info, "reference"))
		if imports || l.language == "" && directive.MatchString(info) {
			r.addUnread(n.Info.Segment.Start, n.Info.Segment.Stop)
		}
	}
	// Pos overshoots the fence after a tab.
	start := r.lineStart(line) + max(0, bytes.IndexAny(r.source[r.lineStart(line):], "`~"))
	last := line + n.Lines().Len()
	if next, _, _ := bytes.Cut(r.source[r.lineStart(last+1):], []byte("\n")); closingFence.Match(next) {
		last++
	}
	r.addCode(l, 0, start, r.lineStart(last))
}

// captured gives what the groups of a pattern capture in its first match, or nothing.
func captured(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return strings.Join(match[1:], "")
	}
	return ""
}

// templateCode builds the code block between two tags of a template, without blank lines at its ends.
func (r *markdownReader) templateCode(opener markup, lines []text.Segment, end int) {
	isBlank := func(line text.Segment) bool { return util.IsBlank(line.Value(r.source)) }
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	l := r.listing(lines, r.lineAt(opener.end()))
	l.language = cmp.Or(opener.language(), string(highlightLanguage.Find(bytes.Trim(opener.arguments, ` "`))))
	if len(lines) > 0 {
		l.line = r.lineAt(lines[0].Start)
		if last := lines[len(lines)-1].Stop; r.source[last-1] != '\n' {
			l.write("\n", byteAt(last))
		}
	}
	r.addCode(l, 0, opener.offset, end-1)
}

// pre builds the <pre> element in part of the source, as in a built page.
func (r *markdownReader) pre(start, end int) {
	for at := start; at < end; at = r.lineStart(r.lineAt(at) + 1) {
		r.unreadInCode(at, min(end, r.lineStart(r.lineAt(at)+1)))
	}
	reader := &htmlReader{builder: r.builder}
	if n := cascadia.Query(reader.parse(Range{start, end}), preformatted); n != nil {
		reader.code(n, scope{})
	}
}
