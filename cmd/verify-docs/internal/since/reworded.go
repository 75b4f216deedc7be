package since

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// written spells a claim's steps as the feature writes them.
func written(c *claims.Anchor) string {
	var all strings.Builder
	for _, t := range c.Rule.Templates {
		all.WriteString(spell(t.Written()))
	}
	return all.String()
}

// onlyIn gives the claims with scenarios that one guide has and another lacks, by their words and written steps.
func onlyIn(guide, other *claims.Guide) []*claims.Anchor {
	key := func(c *claims.Anchor) fingerprint { return sha256.Sum256([]byte(c.Text + gap + written(c))) }
	known := map[fingerprint]bool{}
	for _, c := range other.Anchors {
		if len(c.Bindings) > 0 {
			known[key(c)] = true
		}
	}
	isOld := func(c *claims.Anchor) bool { return len(c.Bindings) == 0 || known[key(c)] }
	return slices.DeleteFunc(slices.Clone(guide.Anchors), isOld)
}

// likenesses are the ways in which a claim may be an earlier one with the same scenarios, the surest first: by its
// steps as they run, as they are written, and without the words that they take from their titles.
// A Rule's name and file only break ties, so that renaming or moving it hides nothing.
func likenesses(c *claims.Anchor) []string {
	var bound, framed []string
	for _, s := range c.Bindings {
		bound, framed = append(bound, spell(s.Steps)), append(framed, spell(frame(s)))
	}
	ways := []string{fmt.Sprint("bound ", bound), "written " + written(c), fmt.Sprint("frame ", framed)}
	rule := fmt.Sprintf("%q %q", c.File, c.Rule.Name)
	return append([]string{ways[0] + rule, ways[1] + rule, ways[2] + rule}, ways...)
}

// frame gives a scenario's steps with a gap for each tie of its title. It stays the same when accept copies a value
// or an outcome into the steps, which follows no other word that changed with it.
func frame(s *claims.Binding) []model.Step {
	if s.Quotation == nil {
		return s.Steps
	}
	var places []tie.Place
	for _, t := range s.Matches {
		places = append(places, t.Place)
	}
	// From the end of each text, so that the other places stay where they are.
	slices.SortFunc(places, func(a, b tie.Place) int { return b.Start - a.Start })
	steps := slices.Clone(s.Steps)
	for i, p := range places {
		overlaps := func(done tie.Place) bool {
			at := done.Range
			done.Range = p.Range
			return done == p && tie.Overlaps(at, p.Range)
		}
		if p.Step >= 0 && !slices.ContainsFunc(places[:i], overlaps) {
			tie.Replace(&steps[p.Step], p, gap)
		}
	}
	return steps
}

// reworded finds the claims whose words changed in a way that their scenarios do not follow.
func reworded(now, then *claims.Guide) map[*claims.Anchor]*model.Rewording {
	gone := map[string][]*claims.Anchor{}
	for _, c := range onlyIn(then, now) {
		for _, likeness := range likenesses(c) {
			gone[likeness] = append(gone[likeness], c)
		}
	}
	found := map[*claims.Anchor]*model.Rewording{}
	for _, c := range onlyIn(now, then) {
		ways := likenesses(c)
		i := slices.IndexFunc(ways, func(likeness string) bool { return gone[likeness] != nil })
		if i < 0 {
			continue
		}
		old := slices.MaxFunc(gone[ways[i]], func(a, b *claims.Anchor) int {
			return sharedEnds(a.Text, c.Text) - sharedEnds(b.Text, c.Text)
		})
		runAlike := func(a, b *claims.Binding) bool { return spell(a.Steps) == spell(b.Steps) }
		if old.Text != c.Text && (untied(old) != untied(c) || slices.EqualFunc(old.Bindings, c.Bindings, runAlike)) {
			found[c] = &model.Rewording{Before: old.Text, Diff: quote.Diff(old.Text, c.Text)}
		}
	}
	return found
}

// sharedEnds counts the bytes at the start and at the end in which two texts agree.
func sharedEnds(a, b string) int {
	start, end, limit := 0, 0, min(len(a), len(b))
	for start < limit && a[start] == b[start] {
		start++
	}
	for start+end < limit && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + end
}

// gap stands for tied words. No rendered text holds it.
const gap = "\x00"

var listOfGaps = regexp.MustCompile(`\x00(?:(?:,? (?:and|or) |, )?\x00)+`)

// untied gives a claim's text with a gap for each tie, or list of ties.
func untied(c *claims.Anchor) string {
	text := []byte(c.Text)
	for _, s := range c.Bindings {
		for _, t := range s.Matches {
			clear(text[t.Words().Start:t.Words().End])
		}
	}
	return listOfGaps.ReplaceAllString(string(text), gap)
}
