package example

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// fromProduct builds something from dependencies that are paths, once in a run, in a directory that ends with the run.
// key has whatever else the build depends on.
func fromProduct[T any](
	ctx context.Context, l *launch, paths []string, key any, build func(ctx context.Context, dir string) (T, error),
) (T, error) {
	return host.Once(ctx, l.Host, fmt.Sprintf("product %q %q", paths, key), func(ctx context.Context) (none T, _ error) {
		dir, err := l.Host.Scratch("product")
		if err != nil {
			return none, err
		}
		l.Host.Notify("building %s", strings.Join(paths, ", "))
		return build(ctx, dir)
	})
}

// Names reports whether a name, such as a variable's, is in its arguments, or in its code outside a comment.
func (x Example) Names(name string) bool {
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
	return word.MatchString(x.Code) && word.MatchString(x.Uncommented()) || slices.ContainsFunc(x.Args, word.MatchString)
}

// HasPaths reports whether one of its dependencies is a path.
func (x Example) HasPaths() bool {
	return slices.ContainsFunc(slices.Concat(x.Packages, x.Modules, x.Npm), tools.IsPath)
}

var (
	// inFString matches the code before a place in one of Python's f-strings.
	inFString = regexp.MustCompile(`(?:^|[^\w%"'-])(?i:r?f|fr)(?:"(?:[^"\\\n]|\\.)*|'(?:[^'\\\n]|\\.)*|` +
		`"""(?:"{0,2}[^"])*"{0,2}|'''(?:'{0,2}[^'])*'{0,2})$`)
	// inJqFilter matches the code before a place in the filter of jq, where {name} picks a field.
	inJqFilter = regexp.MustCompile(`\bjq(?: +-\S+)* +'[^']*$`)
)

// OwnBraces reports whether the language itself would give a meaning to {name}, if that stood in place of the mark at
// an offset of the code. It would as Go's []string{name}, or in an f-string of code that has such a variable.
func (x Example) OwnBraces(name string, at int) bool {
	before, lexer := x.Code[:at], x.language().lexer
	if lexer == "python" || lexer == "bash" { // A shell script may hold Python.
		code := x.Uncommented()
		variable := regexp.MustCompile(`(?:^|[^\w./$"'-])` + name + `(?:\s*(?:[=,:;)]|in\b)|[ \t]*\n)`)
		formats := regexp.MustCompile(`\.format(?:_map)?\((?s:.*)(?:\b` + name + `\s*=|["']` + name + `["'])|` +
			`(?s:\b` + name + `\b.*)\.format(?:_map\(|\(\s*\*\*)`)
		if inFString.MatchString(before) && variable.MatchString(code) || formats.MatchString(code) {
			return true
		}
	}
	if lexer == "bash" {
		return inJqFilter.MatchString(before)
	}
	if x.language() == sparkSQL {
		return false
	}
	// In the other languages, a path can stand only in a string, a comment or an #include.
	tokens, _ := chroma.Tokenise(lexers.Get(lexer), &chroma.TokeniseOptions{State: "root"}, x.Code)
	for _, t := range tokens {
		if at -= len(t.Value); at < 0 {
			return !t.Type.InSubCategory(chroma.String) && !t.Type.InCategory(chroma.Comment)
		}
	}
	return false
}
