package steps

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// runnable is an example that is ready to run.
type runnable struct {
	testenv.Example
	// block is nil for a script. pageLines has the page's line for each line of Code, or 0.
	block     *model.Block
	pageLines []int
	// shown is the output that a console block shows, with a prompt for each command.
	shown []string
	// paths are those under the root that its code and arguments name.
	paths []string
}

// codeLine is a line of a program, and the line of the page that it came from, if any.
type codeLine struct {
	text string
	page int
}

// blockFault is a reason to refuse a block, with the line of the page to look at.
type blockFault struct {
	reason   string
	pageLine int
}

func (f *blockFault) Error() string { return f.reason }

// assemble builds a program from a script or, without one, from the block.
// Placeholders are filled in the feature's own text, never in the page's.
func (x *program) assemble(block *model.Block, valueOf func(name string) string) (s runnable, err error) {
	value := func(name string) string {
		if name == "root" {
			return rootMark
		}
		return valueOf(name)
	}
	for _, word := range strings.Fields(x.arguments) {
		s.Args = append(s.Args, fill(word, value))
	}
	inCode := func(name string) string {
		if v := value(name); !slices.Contains(s.Values, v) {
			s.Values = append(s.Values, v)
		}
		return value(name)
	}
	if x.script != nil {
		s.Language, s.Code = x.script.Language, fill(x.script.Code, inCode)+"\n"
	} else {
		err = s.takeBlock(block, x, inCode)
	}
	x.setup.addDependenciesTo(&s.Example)
	if err == nil {
		s.fillRoot(func() string { return valueOf("root") })
	}
	return s, err
}

func (s *runnable) takeBlock(block *model.Block, x *program, value func(string) string) error {
	if block == nil {
		return errors.New("this step runs the Rule's block, and the Rule has no Block: line that resolves")
	}
	s.block, s.Language, s.Code = block, cmp.Or(x.setup.language, block.Language), block.Code
	if !testenv.Language(s.Language) {
		reason := fmt.Sprintf(`cannot run a block in the language %q: use %s, `+
			`or say which it is with "the example is in …"`,
			s.Language, strings.Join(testenv.Languages(), ", "))
		return &blockFault{reason, block.Line - 1}
	}
	if dialect := s.Dialect(); dialect != "" && x.setup.language == "" {
		reason := fmt.Sprintf(`the block at %s:%d looks like %s, and would run as %s: say "the example is in …", `+
			"and wrap it in a program that submits it", block.Path, block.Line, dialect, s.Word())
		return &blockFault{reason, block.Line}
	}
	lines, err := replace(block, x.setup.replacements, x.replacements, value)
	if err != nil {
		return err
	}
	if s.isTranscript() {
		if lines, err = s.takeTranscript(lines); err != nil {
			return err
		}
	}
	var code strings.Builder
	wrapper := x.setup.wrapperFor(s.Example)
	for _, line := range wrap(lines, fill(wrapper, value)) {
		code.WriteString(line.text + "\n")
		s.pageLines = append(s.pageLines, line.page)
	}
	if s.Code = code.String(); wrapper == "" && s.Fragment() {
		reason := fmt.Sprintf(`the block at %s:%d is no whole %s program: `+
			`supply the rest with "the example is wrapped in:"`, block.Path, block.Line, s.Word())
		return &blockFault{reason, block.Line}
	}
	return nil
}

// replace gives the block's lines with each text replaced, the longest first.
// The block must have each of the step's own, and may lack those that are shared.
func replace(block *model.Block, shared, own map[string]string, value func(string) string) ([]codeLine, error) {
	table := merged(shared, own)
	olds := slices.SortedFunc(maps.Keys(table), func(a, b string) int {
		return cmp.Or(len(b)-len(a), strings.Compare(a, b))
	})
	for _, old := range olds {
		if _, needed := own[old]; needed && !strings.Contains(block.Code, old) {
			reason := fmt.Sprintf("the block at %s:%d no longer has %q, so it is not run", block.Path, block.Line, old)
			return nil, &blockFault{reason, block.Line}
		}
	}
	var lines []codeLine
	var text strings.Builder
	page, began := block.Line, block.Line
	for rest := block.Code; rest != ""; {
		old, written := rest[:1], rest[:1]
		if i := slices.IndexFunc(olds, func(old string) bool { return strings.HasPrefix(rest, old) }); i >= 0 {
			old, written = olds[i], fill(table[olds[i]], value)
		}
		rest, page = rest[len(old):], page+strings.Count(old, "\n")
		for piece := range strings.Lines(written) {
			piece, ends := strings.CutSuffix(piece, "\n")
			if text.WriteString(piece); ends {
				lines, began = append(lines, codeLine{text.String(), began}), page
				text.Reset()
			}
		}
	}
	if text.Len() > 0 {
		lines = append(lines, codeLine{text.String(), began})
	}
	return lines, nil
}

var importLine = regexp.MustCompile(`^(?:import[\s(]|from \S+ import |#\s*include\b)`)

// splitImports takes out the imports, each of which lasts until its brackets are closed.
func splitImports(lines []codeLine) (imports, rest []codeLine) {
	open := 0
	for _, line := range lines {
		if open <= 0 && !importLine.MatchString(line.text) {
			rest = append(rest, line)
			continue
		}
		imports = append(imports, line)
		count := func(bracket string) int { return strings.Count(line.text, bracket) }
		open = max(open, 0) + count("(") + count("{") - count(")") - count("}")
	}
	return imports, rest
}

// wrap puts the lines in place of the wrapper's {block}, at its indentation. Their imports go to any {imports}.
func wrap(lines []codeLine, wrapper string) (wrapped []codeLine) {
	parts := map[string][]codeLine{"{block}": lines}
	if strings.Contains(wrapper, "{imports}") {
		parts["{imports}"], parts["{block}"] = splitImports(lines)
	}
	for text := range strings.SplitSeq(cmp.Or(wrapper, "{block}"), "\n") {
		slot := wrapperSlot.FindString(text)
		before, after, _ := strings.Cut(text, slot)
		if len(parts[slot]) == 0 {
			wrapped = append(wrapped, codeLine{text: before + after})
			continue
		}
		indent := before[:len(before)-len(strings.TrimLeft(before, " \t"))]
		for _, line := range parts[slot] {
			wrapped, before = append(wrapped, codeLine{before + line.text, line.page}), indent
		}
		wrapped[len(wrapped)-1].text += after
	}
	return wrapped
}

var wrapperSlot = regexp.MustCompile(`\{(?:block|imports)\}`)

// pageLine is the line of the page that a line of the program came from, or 0.
func (s runnable) pageLine(line int) int {
	if line < 1 || line > len(s.pageLines) {
		return 0
	}
	return s.pageLines[line-1]
}

// relocate rewrites the places in a compiler's or interpreter's message as places on the page.
// blamed is the first of them.
func (s runnable) relocate(message string) (text string, blamed int) {
	place := regexp.MustCompile(`(?:File "[^"]*|(?:file://|\.)?/(?:[^\s(]*/)?|\b)` + regexp.QuoteMeta(s.File()) +
		`(?:", line |: line |:)(\d+)`)
	text = place.ReplaceAllStringFunc(message, func(found string) string {
		line := s.pageLine(atoi(place.FindStringSubmatch(found)[1]))
		if line == 0 {
			return found
		}
		blamed = cmp.Or(blamed, line)
		return fmt.Sprintf("%s:%d", s.block.Path, line)
	})
	return text, blamed
}
