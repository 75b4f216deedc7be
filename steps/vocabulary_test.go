package steps

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func matching(text string) []*definition {
	return slices.DeleteFunc(slices.Clone(definitions()), func(d *definition) bool { return !d.Pattern.MatchString(text) })
}

func TestTheManualAndTheDefinitionsAgree(t *testing.T) {
	entries := manualEntry.FindAllStringSubmatch(manual(), -1)
	assert.Len(t, entries, strings.Count(manual(), "\n### "))
	assert.LessOrEqual(t, len(entries), 96)
	// These are in the heading of an entry whose example is of another definition.
	examples := []string{
		"it does not wait", "it fails with WORD", "the job takes a checkpoint", "the example reads 1",
		"diagnose finds no problem", `diagnose does not find "stuck"`, `diagnose has not checked "the registry"`,
	}
	for _, entry := range entries {
		examples = append(examples, entry[2])
		assertion := strings.Contains(entry[0], "```gherkin\nThen ")
		if found := matching(entry[2]); assert.Len(t, found, 1, entry[2]) {
			assert.Equal(t, assertion, found[0].Asserts, entry[2])
		}
	}
	for _, d := range definitions() {
		assert.True(t, slices.ContainsFunc(examples, d.Pattern.MatchString), "docs/steps.md has no entry for %s", d.Pattern)
	}
}

func TestDescribePrintsTheEndOfTheManual(t *testing.T) {
	page, err := os.ReadFile("../docs/steps.md")
	require.NoError(t, err)
	var listing strings.Builder
	Describe(&listing)
	assert.True(t, strings.HasPrefix(listing.String(), "## Topics\n"))
	assert.Equal(t, strings.Count(string(page), "\n### "), strings.Count(listing.String(), "\n### "))
}

func TestTheManualListsTheClientsAndLanguages(t *testing.T) {
	listed := func(words []string) string {
		var all []string
		for _, word := range words {
			if !slices.Contains(all, "`"+word+"`") {
				all = append(all, "`"+word+"`")
			}
		}
		return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
	}
	var consumers, assigners, producers, plain, asking []string
	for _, c := range testenv.Clients() {
		for list, has := range map[*[]string]bool{&consumers: c.Consumer, &assigners: c.Assigns, &producers: c.Producer} {
			if has {
				*list = append(*list, c.ConsumerWords()...)
			}
		}
		if c.AsksRegistry() {
			asking = append(asking, c.Words()...)
		} else if c.Decoder {
			plain = append(plain, c.Words()...)
		}
	}
	scripts := slices.DeleteFunc(testenv.Languages(), func(word string) bool { return word == testenv.Console })
	for _, words := range [][]string{consumers, assigners, producers, plain, asking, testenv.Languages(), scripts} {
		assert.True(t, strings.Contains(manual(), " "+listed(words)), "docs/steps.md should list %s", listed(words))
	}
}

func TestTheManualListsTheRowsOfEachTable(t *testing.T) {
	const before = `a Dekaf topic; a fetch starts at offset 0; a Kafka topic; a Java producer sends records 1; ` +
		`a Java consumer in group "billing" starts; it reads 1`
	tables := 0
	for _, entry := range manualEntry.FindAllStringSubmatch(manual(), -1) {
		_, rows, has := strings.Cut(entry[0], " Rows: ")
		if !has {
			continue
		}
		tables++
		rows, _, _ = strings.Cut(rows, ".\n")
		scenario := scenarioOf(before + "; " + entry[2])
		scenario.Steps[len(scenario.Steps)-1].Table = [][]string{{"other", "1"}}
		if problems := NewPlan(scenario).Problems; assert.Len(t, problems, 1, entry[2]) {
			assert.Equal(t, `unknown row "other": use `+rows, problems[0].Reason)
		}
	}
	assert.Equal(t, 6, tables)
}

// Each step that a pattern allows, and not only its example, must have one meaning.
func TestNoStepMatchesTwoDefinitions(t *testing.T) {
	for _, d := range definitions() {
		texts := rapid.StringMatching(d.Pattern.String())
		for i := range 20 {
			assert.Equal(t, []*definition{d}, matching(texts.Example(i)), texts.Example(i))
		}
	}
}

func TestAnUnknownClientOrLanguageIsNoStep(t *testing.T) {
	for _, text := range []string{
		"a slow consumer starts", "a fastavro consumer starts", "a kcat -Z consumer starts", "Java decodes it",
		"a slow producer sends records 1", "a Ruby script runs:", "a console script runs:", "the example is in Ruby",
	} {
		assert.Nil(t, match(text), text)
	}
}

func TestGodogCanCallEachFunction(t *testing.T) {
	for _, d := range definitions() {
		want := []reflect.Type{reflect.TypeFor[context.Context]()}
		want = append(want, slices.Repeat([]reflect.Type{reflect.TypeFor[string]()}, d.Pattern.NumSubexp())...)
		got := slices.Collect(reflect.TypeOf(d.function).Ins())
		if d.Argument != model.NoArgument {
			got = got[:len(got)-1]
		}
		assert.Equal(t, want, got, d.Pattern.String())
		assert.Equal(t, []reflect.Type{reflect.TypeFor[error]()}, slices.Collect(reflect.TypeOf(d.function).Outs()))
	}
}

// An editor's plug-in finds a definition only as a statement of a function, and reads its pattern as JavaScript.
func TestAnEditorFindsEachDefinition(t *testing.T) {
	names, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var patterns []string
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				patterns = append(patterns, literalPatterns(function)...)
			}
		}
	}
	assert.Len(t, patterns, len(definitions()))
	for _, pattern := range patterns {
		assert.Regexp(t, "^`\\^.*\\$`$", pattern)
		assert.NotRegexp(t, `\(\?[^:<]|\\[pPAzQ]|\[:`, pattern)
	}
	for _, d := range definitions() {
		groups := slices.Sorted(slices.Values(d.Pattern.SubexpNames()))
		groups = slices.DeleteFunc(groups, func(s string) bool { return s == "" })
		assert.Equal(t, groups, slices.Compact(slices.Clone(groups)), "JavaScript takes no name twice")
	}
}

func literalPatterns(function *ast.FuncDecl) (patterns []string) {
	for _, statement := range function.Body.List {
		expression, ok := statement.(*ast.ExprStmt)
		if !ok {
			continue
		}
		call, _ := expression.X.(*ast.CallExpr)
		if call == nil {
			continue
		}
		method, ok := call.Fun.(*ast.SelectorExpr)
		if ok && slices.Contains([]string{"Given", "When", "Then"}, method.Sel.Name) {
			if literal, ok := call.Args[0].(*ast.BasicLit); ok {
				patterns = append(patterns, literal.Value)
			}
		}
	}
	return patterns
}
