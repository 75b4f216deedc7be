package compat_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"verifydocs/internal/testkit"
)

func load(t *testing.T, dir string) map[string]*types.Package {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: dir}, "./...")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(loaded))
	byPath := map[string]*types.Package{}
	for _, pkg := range loaded {
		byPath[pkg.PkgPath] = pkg.Types
	}
	return byPath
}

func TestItsGoAPIHolds(t *testing.T) {
	released := load(t, releaseDir(t))
	require.Contains(t, released, module+"/testenv")
	assert.Empty(t, strings.Join(breaks(released, load(t, testkit.Root)), "\n"))
}

type imports map[string]*types.Package

func (i imports) Import(path string) (*types.Package, error) { return i[path], nil }

// compile makes a module of "PUBLIC || INTERNAL": the declarations of the packages p and in.
func compile(t *testing.T, source string) imports {
	public, hidden, _ := strings.Cut(source, "||")
	compiled, files := imports{}, token.NewFileSet()
	for _, pkg := range [][2]string{
		{module + "/internal/in", "package in; const Used = 0;" + hidden},
		{module + "/p", `package p; import "verifydocs/internal/in"; const _ = in.Used;` + public},
	} {
		file, err := parser.ParseFile(files, "", pkg[1], 0)
		require.NoError(t, err)
		compiled[pkg[0]], err = (&types.Config{Importer: compiled}).Check(pkg[0], files, []*ast.File{file}, nil)
		require.NoError(t, err)
	}
	return compiled
}

func TestWhatBreaksAnAPI(t *testing.T) {
	const topic = "type T struct{ N int }; func (T) M() {}"
	for _, c := range []struct{ old, current, want string }{
		{topic, "type T = in.T ||" + topic, ""},
		{topic, "type T struct{ N, More int }; func (T) M() {}; func New() {}", ""},
		{"func F() []in.T ||" + topic, "func F() []T;" + topic, ""},
		{"func F(*in.T) ||" + topic, "", ""},
		{"func F(a int)", "func F(b int)", ""},

		{"func F()", "", "p.F is gone"},
		{"func F(int)", "func F(int, ...int)", "p.F was func(int), and is func(int, ...int)"},
		{"type T = in.T; func F(T) ||" + topic, "type T = in.T ||" + topic, "p.F is gone"},
		{"func F() in.T ||" + topic, "func F() in.T || type T struct{ N int }", "in.T.M is gone"},
		{topic, "type T = in.T || type T struct{ N int64 }; func (T) M() {}", "p.T.N was int, and is int64"},
		{topic, "type T struct{ N int }; func (*T) M() {}", "p.T.M is gone"},
		{topic, "type T struct{ in.T } ||" + topic, "p.T.N cannot be set in a literal"},
		{topic, "type T struct{ N int; s []int }; func (T) M() {}", "p.T cannot be compared with =="},
		{"func F() T;" + topic, "func F() in.T;" + topic + "||" + topic,
			"p.F was func() verifydocs/p.T, and is func() verifydocs/internal/in.T"},
		{"type I interface{ A() }", "type I interface{ A(); B() }", "p.I asks more of its implementations"},
		{"type E int", "type E string", "p.E was a int, and is a string"},
		{"const C = 1", "const C = 2", "p.C has another value"},
		{"const C = 1", "var C = 1", "p.C was a constant, and is a field or variable"},
	} {
		got := breaks(compile(t, c.old), compile(t, c.current))
		assert.Equal(t, c.want, strings.Join(got, "\n"), "%s\nbecomes\n%s", c.old, c.current)
	}
}
