package steps

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

const (
	rootPlaceholder = "{root}"
	// rootMark stands for {root} while a program is put together. Only the whole code shows which are its own braces.
	rootMark = "\uE004"
)

// RepositoryPaths lists the clean, slash-separated paths under the root that the scenario names: as dependencies, as
// directories of the PATH, or after {root}. "." stands for a bare {root}. For a path that code goes on to build, it
// has the nearest directory that is sure to hold it.
func (p *Plan) RepositoryPaths() (paths []string) {
	for _, c := range p.dryRun {
		paths = append(paths, c.paths...)
		if c.step.UserDefined { // It may call Expand.
			paths = append(paths, ".")
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// MissingPaths gives a problem for each dependency of the scenario that is a path, and is not under this root.
func (p *Plan) MissingPaths(root string) (problems []model.Problem) {
	for _, c := range p.dryRun {
		for _, path := range c.dependencies {
			if err := testenv.CheckPath(root, path); err != nil {
				problem := model.Problem{Path: p.scenario.File, Line: c.step.Line, Reason: err.Error()}
				c.step.Explain(&problem)
				problems = append(problems, problem)
			}
		}
	}
	return problems
}

// looksLikePath matches a dependency that is meant as a path. No registry's names begin so.
var looksLikePath = regexp.MustCompile(`^(?:[./~]|\{root\})`)

// notePath notes a path under the root that the step names, with or without {root}, and returns it cleaned.
func (c *call) notePath(written string) (string, error) {
	clean := path.Clean(written)
	if written == rootPlaceholder || strings.HasPrefix(written, rootPlaceholder+"/") {
		clean = path.Clean("." + written[len(rootPlaceholder):])
	}
	if !filepath.IsLocal(clean) || strings.HasPrefix(written, "~") || strings.Contains(clean, rootPlaceholder) {
		return "", fmt.Errorf("%q leads out of the repository: give a path under it, such as ./client", written)
	}
	c.paths = append(c.paths, clean)
	return clean, nil
}

func addToPath(ctx context.Context, dir string) error {
	c := begin(ctx, aHistoryView, readOnly)
	dir, err := c.notePath(dir)
	if err != nil {
		return err
	}
	c.setup.path = append([]string{dir}, c.setup.path...)
	return c.act(ctx, func(context.Context) error { return testenv.CheckPath(c.session.Root(), dir) })
}

// fillRoot puts the root in place of each of its marks in the program, and notes the paths that they begin. A mark
// becomes {root} again where the code has its own use for that, and in the output that a console block shows.
func (s *runnable) fillRoot(root func() string) {
	for i, line := range s.shown {
		s.shown[i] = strings.ReplaceAll(line, rootMark, rootPlaceholder)
	}
	for i, word := range s.Args {
		s.paths = append(s.paths, pathsAfter(rootMark, word)...)
		if strings.Contains(word, rootMark) {
			s.Args[i] = strings.ReplaceAll(word, rootMark, root())
		}
	}
	s.Values = slices.DeleteFunc(s.Values, func(value string) bool { return value == rootMark })
	var marked strings.Builder
	for at, pieces := 0, strings.SplitAfter(s.Code, rootMark); len(pieces) > 0; pieces = pieces[1:] {
		piece, isMark := strings.CutSuffix(pieces[0], rootMark)
		if at += len(pieces[0]); isMark && s.OwnBraces("root", at-len(rootMark)) {
			marked.WriteString(piece + rootPlaceholder)
		} else {
			marked.WriteString(pieces[0])
		}
	}
	if s.Code = marked.String(); strings.Contains(s.Code, rootMark) {
		s.paths, s.Values = append(s.paths, pathsAfter(rootMark, s.Code)...), append(s.Values, root())
		s.Code = strings.ReplaceAll(s.Code, rootMark, root())
	}
	s.UsesRoot = len(s.paths)+len(s.Path) > 0 || s.HasPaths()
}

var (
	literalPath = regexp.MustCompile(`^/[\pL\pM\pN_./@+~-]*`)
	// endOfWord and endOfString match what follows a whole path, outside quotes and inside them.
	endOfWord   = regexp.MustCompile(`^(?:$|[\s;:|&)<>])`)
	endOfString = regexp.MustCompile("^(?::|[\"'`]+(?:$|[\\n,;)\\]}]|[ \\t]+(?:$|[^ \\t+%.])))")
	// outsideQuotes matches the start of a line that leaves no quotes open.
	outsideQuotes = regexp.MustCompile("^(?:[^\"'`\\\\]|\\\\.|\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*')*$")
)

// pathsAfter gives the path that follows each mark in a text. Where the text may add to it, as with a variable, a
// wildcard or a space inside quotes, it gives the directory.
func pathsAfter(mark, text string) (paths []string) {
	for line := range strings.Lines(text) {
		for before, after, found := strings.Cut(line, mark); found; {
			literal, end := literalPath.FindString(after), endOfString
			if outsideQuotes.MatchString(before) {
				end = endOfWord
			}
			if !end.MatchString(after[len(literal):]) {
				literal = literal[:strings.LastIndex(literal, "/")+1]
			}
			if literal = path.Clean("." + literal); !filepath.IsLocal(literal) {
				literal = "."
			}
			var between string
			between, after, found = strings.Cut(after, mark)
			paths, before = append(paths, literal), before+between
		}
	}
	return paths
}

// checkProduct keeps a scenario from starting if it names a path that is not there, or a variable that is not set.
func (r *Run) checkProduct(env *testenv.Env) bool {
	if problems := r.plan.MissingPaths(env.Root()); len(problems) > 0 {
		r.blameFeature(problems[0])
		r.Problems = append(r.Problems, problems[1:]...)
		return false
	}
	r.unset = env.Unset()
	for _, name := range r.unset {
		if slices.ContainsFunc(r.plan.Needs.Examples, func(x testenv.Example) bool { return x.Names(name) }) {
			why := lacks(name)
			r.plan.scenario.SetCause(model.Unavailable, why.Reason, why.Remedy)
			return false
		}
	}
	return true
}

func lacks(variable string) *blame.Unavailable {
	return &blame.Unavailable{
		Reason: "it needs " + variable + ", which pass-env names and which is not set",
		Remedy: "give " + variable + " its value in the environment",
	}
}

// blameUnset looks at a failure while variables of pass-env are not set. If what went wrong names one, the scenario
// could not run. Otherwise the failure stands, since a run without secrets must still catch a broken product.
func (r *Run) blameUnset() {
	s, w := r.plan.scenario, r.world
	if s.Failure == nil || len(r.unset) == 0 || !r.plan.Needs.RunsOwnCode() {
		return
	}
	said := s.Failure.Observed + "\n" + s.Failure.Message
	for _, name := range r.unset {
		if history.HasWords(said, name) {
			s.Failure, w.unavailable = nil, lacks(name)
			for i, step := range s.Steps {
				if step.Status == model.Failed {
					s.Steps[i].Status = model.NotRun
				}
			}
			return
		}
	}
	r.Problems = append(r.Problems, model.Problem{
		Path: s.File, Line: s.Failure.Line, Warning: true,
		Reason: "this may have failed for lack of " + strings.Join(r.unset, " or ") + ", which pass-env names",
	})
}

// mentionUnset names the variables that are not set, if the scenario could not run and has no better remedy.
func (r *Run) mentionUnset() {
	s := r.plan.scenario
	if s.Cause == model.Unavailable && s.Remedy == "" && len(r.unset) > 0 && r.plan.Needs.RunsOwnCode() {
		s.Reason += "\nIt may need " + strings.Join(r.unset, " or ") + ", which pass-env names and which is not set"
	}
}
