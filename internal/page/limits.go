package page

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// maxCells is the most cells that the tables of a page may hold.
const maxCells = 1_000_000

// An exceededLimit says which limit the source exceeded, and where. It is raised as a panic, which withinLimits
// recovers, because goldmark gives its parsers no way to return an error.
type exceededLimit struct {
	offset int
	reason string
}

// checkLimit ends the reading of a page if a count is over its limit. The reason has a %d for the limit.
func checkLimit(count, limit, offset int, reason string) {
	if count > limit {
		panic(&exceededLimit{offset, fmt.Sprintf(reason, limit)})
	}
}

func checkCells(cells, offset int) {
	checkLimit(cells, maxCells, offset, "tables hold more than %d cells")
}

// withinLimits runs a reader, and gives the limit that ended it, if one did.
func withinLimits(read func()) (exceeded *exceededLimit) {
	defer func() {
		value := recover()
		if exceeded, _ = value.(*exceededLimit); exceeded == nil && value != nil {
			panic(value)
		}
	}()
	read()
	return nil
}

// goldmark takes quadratic time or memory on some input. These limits keep both linear in a page's size.
const (
	maxDepth       = 100
	maxNestedLines = 2_000_000
	maxMarks       = 2_000
	maxSearches    = 64
)

// usage is how much of each limit a parse has used.
type usage struct {
	nestedLines, cells int

	block      ast.Node            // the block that marks and delimiters are about
	marks      int                 // its opening brackets and unpaired emphasis marks so far
	delimiters []*parser.Delimiter // its runs of emphasis marks that are still unpaired
}

func checkDepth(depth, offset int) {
	checkLimit(depth, maxDepth, offset, "lists, quotes or admonitions are nested more than %d deep")
}

func checkMarks(marks, offset int) {
	checkLimit(marks, maxMarks, offset, "a paragraph holds more than %d opening brackets and unpaired emphasis marks")
}

func (s *scanner) checkSearches(offset int) {
	if s.budget < 0 {
		panic(&exceededLimit{offset, fmt.Sprintf("too many tags, comments, links or code spans are never closed: "+
			"the search for their ends has read the page %d times", maxSearches)})
	}
}

// limitedContainer wraps the parser of a block that holds other blocks, and enforces maxDepth and maxNestedLines.
type limitedContainer struct{ parser.BlockParser }

func (p limitedContainer) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, at := reader.Position()
	node, state := p.BlockParser.Open(parent, reader, pc)
	depth := 0
	for above := parent; node != nil && above != nil; above = above.Parent() {
		if above.Kind() != ast.KindList {
			depth++
		}
	}
	checkDepth(depth, at.Start)
	return node, state
}

func (p limitedContainer) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s := &readerOf(pc).usage
	s.nestedLines++
	_, at := reader.Position()
	checkLimit(s.nestedLines, maxNestedLines, at.Start,
		"lists and quotes hold more than %d lines, counting each once for every level")
	return p.BlockParser.Continue(node, reader, pc)
}

// paragraphLimits counts a paragraph's link definitions and table cells, before goldmark spends time on parsing them.
type paragraphLimits struct{}

func (paragraphLimits) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	s := &readerOf(pc).usage
	definitions, columns := 0, 0
	for i, segment := range linesOf(node) {
		line := bytes.TrimSpace(segment.Value(reader.Source()))
		if (i == 0 || definitions > 0) && bytes.HasPrefix(line, []byte("[")) {
			definitions++
			checkMarks(definitions, segment.Start)
		}
		if i > 0 && len(bytes.Trim(line, "|:- \t")) == 0 { // it may be the line under a header
			columns = max(columns, 1+bytes.Count(bytes.Trim(line, "|"), []byte("|")))
		}
		s.cells += columns
		checkCells(s.cells, segment.Start)
	}
}

// limitedInline wraps the parser of links, code spans, emphasis or strikethrough, and enforces maxMarks and
// maxSearches. It charges the scanner's budget for the text that goldmark searched in vain for a closing mark.
type limitedInline struct{ parser.InlineParser }

func (p limitedInline) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	r := readerOf(pc)
	s := &r.usage
	if s.block != parent {
		s.block, s.marks, s.delimiters = parent, 0, s.delimiters[:0]
	}
	line, at := reader.PeekLine()
	if r.inCode && (line[0] == '*' || line[0] == '_' || line[0] == '~') {
		return nil
	}
	node := p.InlineParser.Parse(parent, reader, pc)
	delimiter, isDelimiter := node.(*parser.Delimiter)
	switch {
	case isDelimiter:
		s.pair(delimiter)
	case node != nil && (line[0] == '[' || line[0] == '!'):
		s.marks++
	case node == nil && bytes.HasPrefix(line, []byte("](")):
		r.budget -= len(line)
	case line[0] == '`' && node.Kind() != ast.KindCodeSpan:
		r.budget -= parent.Lines().At(parent.Lines().Len()-1).Stop - at.Start
	}
	checkMarks(s.marks, at.Start)
	r.checkSearches(at.Start)
	return node
}

// CloseBlock forwards to the link parser's method, which embedding the InlineParser interface would hide.
func (p limitedInline) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, pc)
	}
}

// pair counts a run of emphasis marks, unless it plainly closes the one before. Such a pair costs nothing.
func (s *usage) pair(d *parser.Delimiter) {
	if n := len(s.delimiters); n > 0 && d.CanClose {
		if last := s.delimiters[n-1]; last.CanOpen && last.Char == d.Char && last.OriginalLength == d.OriginalLength {
			s.delimiters, s.marks = s.delimiters[:n-1], s.marks-d.OriginalLength
			return
		}
	}
	if d.CanOpen || d.CanClose {
		s.delimiters, s.marks = append(s.delimiters, d), s.marks+d.OriginalLength
	}
}
