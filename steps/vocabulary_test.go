package steps

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
)

func matching(text string) []*definition {
	return slices.DeleteFunc(slices.Clone(definitions()), func(d *definition) bool { return !d.Pattern.MatchString(text) })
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
