package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// Request is the claims that the paths of a command name. It identifies them by their order in their files, so it
// stays valid when the guide is loaded again after an edit has moved lines or changed a Docs: line.
type Request struct {
	all   bool // there were no paths
	named map[claimKey]naming
	// features has the paths of the features that it names, if it names nothing else.
	features map[string]bool
}

// claimKey identifies a claim across loads: its Rule's name and position, and the page's line if it is a table's row.
type claimKey struct {
	file, rule string
	index, row int
}

func keysOf(g *claims.Guide) map[*claims.Anchor]claimKey {
	keys := map[*claims.Anchor]claimKey{}
	for _, f := range g.Files {
		for _, c := range f.Anchors {
			key := claimKey{file: f.Path, rule: c.Rule.Name, index: slices.Index(f.Rules, c.Rule)}
			if c.Rule.Table != nil && c.Text != "" {
				key.row = c.Line
			}
			keys[c] = key
		}
	}
	return keys
}

// naming is how precisely a path names a claim. The more precise it is, the more doubts of accept it overrides.
type naming int

const (
	unnamed   naming = iota
	byPath           // by a file, a directory or a section
	byLine           // by a line of its page, or one above the Rules of its feature
	byOwnLine        // by FEATURE:LINE, with a line of its own Rule
)

var featureLine = regexp.MustCompile(`(?i)\.feature:(\d+)(?::\d+)?:?$`)

// NewRequest reads paths as [claims.Guide.Select] does, but takes any line of a Rule for the whole Rule.
func NewRequest(g *claims.Guide, paths []string) (Request, error) {
	paths = lists.Map(paths, func(path string) string { return wholeRule(g, path) })
	if _, err := g.SelectClaims(paths); err != nil {
		return Request{}, err
	}
	r, keys := Request{all: len(paths) == 0, named: map[claimKey]naming{}, features: map[string]bool{}}, keysOf(g)
	onlyFeatures := true
	for _, path := range paths {
		selected, _ := g.SelectClaims([]string{path})
		f, line := featureOf(g, path)
		if onlyFeatures = onlyFeatures && f != nil; f != nil {
			r.features[f.Path] = true
		}
		for c := range selected {
			r.features[c.File] = true // It is another feature, if the path is of steps that the claim uses.
			how := byPath
			if line >= c.Rule.Lines.First { // the Feature's title and its Docs: line select Rules, but name none
				how = byOwnLine
			} else if claims.NamesLine(path) {
				how = byLine
			}
			r.named[keys[c]] = max(r.named[keys[c]], how)
		}
	}
	if !onlyFeatures {
		r.features = nil
	}
	return r, nil
}

// featureOf gives the feature that a path names, or else nil, and its line, or else 0.
func featureOf(g *claims.Guide, path string) (f *claims.File, line int) {
	if at := featureLine.FindStringSubmatchIndex(path); at != nil {
		line, _ = strconv.Atoi(path[at[2]:at[3]])
		path = path[:at[2]-len(":")]
	}
	for _, name := range g.Features.Names(path) {
		if i := slices.IndexFunc(g.Files, func(f *claims.File) bool { return f.Name == name }); i >= 0 {
			return g.Files[i], line
		}
	}
	return nil, line
}

// wholeRule gives the path of the Rule that a path has a line of. Any other path stays as it is.
func wholeRule(g *claims.Guide, path string) string {
	if f, line := featureOf(g, path); f != nil {
		for _, rule := range f.Rules {
			if linesOf(f, rule).Holds(line) {
				return fmt.Sprint(f.Path, ":", rule.Line)
			}
		}
	}
	return path
}

// linesOf gives the lines that name a Rule. The blank lines and comments at its end may be meant for the next.
func linesOf(f *claims.File, rule *feature.Rule) feature.Lines {
	lines := rule.Extent
	for lines.Last > rule.Lines.Last {
		if text := strings.TrimSpace(f.Lines[lines.Last-1]); text != "" && text[0] != '#' {
			break
		}
		lines.Last--
	}
	return lines
}

// Concerning picks the problems that keep the request from succeeding. That is all of them, unless it names only
// features or their Rules.
func (r Request) Concerning(g *claims.Guide, problems []model.Problem) (own []model.Problem) {
	if len(r.features) == 0 {
		return problems
	}
	named := r.Claims(g)
	for _, f := range g.Files {
		if r.features[f.Path] {
			own = append(own, concerning(f, named, problems)...)
		}
	}
	return own
}

// concerning picks the problems of a feature, less those in the Rules that have none of the named claims.
func concerning(f *claims.File, named []*claims.Anchor, problems []model.Problem) []model.Problem {
	return lists.Filter(problems, func(p model.Problem) bool {
		holds := func(c *claims.Anchor) bool { return c.File == p.Path && c.Rule.Extent.Holds(p.Line) }
		return p.Path == f.Path && (slices.ContainsFunc(named, holds) || !slices.ContainsFunc(f.Anchors, holds))
	})
}

// in says how the request names each claim of a guide.
func (r Request) in(g *claims.Guide) map[*claims.Anchor]naming {
	named := map[*claims.Anchor]naming{}
	for c, key := range keysOf(g) {
		whole := key // its table may not have been found when the request was made
		whole.row = 0
		if named[c] = max(r.named[key], r.named[whole]); r.all {
			named[c] = byPath
		}
	}
	return named
}

// Claims lists the claims of a guide that the request names.
func (r Request) Claims(g *claims.Guide) []*claims.Anchor {
	named := r.in(g)
	return lists.Filter(g.Anchors, func(c *claims.Anchor) bool { return named[c] > unnamed })
}
