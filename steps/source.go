package steps

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/testenv"
)

// recipe is what Given steps have said about the next example or script.
type recipe struct {
	wrapper  string
	packages []string
}

// source is an example that is ready to run.
type source struct {
	testenv.Example
	// block is nil for a script. Its code starts on line first of Code.
	block *claims.Block
	first int
}

// blockFault is a reason to refuse a block, with the line of the page to look at.
type blockFault struct {
	reason   string
	pageLine int
}

func (f *blockFault) Error() string { return f.reason }

var placeholder = regexp.MustCompile(`\$?\{(bootstrap|topic|registry|username|password|ca|group(?::` + groupName + `)?)\}`)

// fill replaces {bootstrap} and the like. A shell's ${topic} is left alone.
func fill(text string, value func(name string) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '$' {
			return found
		}
		return value(found[1 : len(found)-1])
	})
}

// assemble builds the step's program. Placeholders are filled in the feature's own text, never in the page's.
func (r recipe) assemble(c call, block *claims.Block, value func(name string) string) (source, error) {
	s := source{Example: testenv.Example{Packages: r.packages}}
	for _, word := range strings.Fields(c.arg("arguments")) {
		s.Args = append(s.Args, fill(word, value))
	}
	if c.DocString != nil {
		s.Language, s.Code = c.arg("language"), fill(*c.DocString, value)+"\n"
		return s, nil
	}
	if block == nil {
		return s, errors.New("this step runs the Rule's block, and the Rule has no Block: line that resolves")
	}
	if s.block, s.Language, s.first = block, block.Language, 1; !testenv.Language(s.Language) {
		return s, &blockFault{fmt.Sprintf("cannot run a block in the language %q: use c, cpp, python or sh", s.Language), block.Line - 1}
	}
	table, err := c.pairs()
	if err != nil {
		return s, err
	}
	var replacements []string
	for _, old := range slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
		if !strings.Contains(block.Code, old) {
			return s, &blockFault{fmt.Sprintf("the block at %s:%d no longer has %q, so it is not run", block.Path, block.Line, old), block.Line}
		}
		replacements = append(replacements, old, fill(table[old], value))
	}
	s.Code = strings.NewReplacer(replacements...).Replace(block.Code)
	if before, after, wrapped := strings.Cut(r.wrapper, "{block}"); wrapped {
		margin := before[strings.LastIndex(before, "\n")+1:]
		indent := margin[:len(margin)-len(strings.TrimLeft(margin, " \t"))]
		s.first += strings.Count(before, "\n")
		s.Code = fill(before, value) + strings.ReplaceAll(strings.TrimSuffix(s.Code, "\n"), "\n", "\n"+indent) + fill(after, value) + "\n"
	}
	return s, nil
}

// pageLine is the line of the page that a line of the program came from, or 0.
func (s source) pageLine(line int) int {
	if s.block == nil || line < s.first || line > s.first+strings.Count(strings.TrimSuffix(s.block.Code, "\n"), "\n") {
		return 0
	}
	return s.block.Line + line - s.first
}

// relocate rewrites the places in a compiler's or interpreter's message as places on the page.
// blamed is the first of them.
func (s source) relocate(message string) (text string, blamed int) {
	place := regexp.MustCompile(`(?:File "[^"]*)?` + regexp.QuoteMeta(s.File()) + `(?:", line |: line |:)(\d+)`)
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
