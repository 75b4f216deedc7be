package since

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// writtenKey is the stepsKey of a claim's scenarios as the feature writes them, before any expansion.
func writtenKey(c *claims.Anchor) string {
	var all strings.Builder
	for _, t := range c.Rule.Templates {
		all.WriteString(stepsKey(t.Written()))
	}
	return all.String()
}

// onlyIn gives the claims that one guide has and the other lacks, compared by their text and their written steps. It
// leaves out claims without scenarios.
func onlyIn(guide, other *claims.Guide) []*claims.Anchor {
	key := func(c *claims.Anchor) string { return digest(c.Text, writtenKey(c)) }
	known := map[string]bool{}
	for _, c := range other.Anchors {
		if len(c.Bindings) > 0 {
			known[key(c)] = true
		}
	}
	isOld := func(c *claims.Anchor) bool { return len(c.Bindings) == 0 || known[key(c)] }
	return slices.DeleteFunc(slices.Clone(guide.Anchors), isOld)
}

// matchKeys gives the keys by which a reworded claim finds its earlier self, the most reliable first: its steps as they
// run, as they are written, and with their ties blanked. Each key comes with and without the Rule's name and file, so
// that a Rule is still found after it is renamed or moved.
func matchKeys(c *claims.Anchor) []string {
	var bound, blanked []string
	for _, s := range c.Bindings {
		bound, blanked = append(bound, stepsKey(s.Steps)), append(blanked, stepsKey(stepsWithoutTies(s)))
	}
	keys := []string{fmt.Sprint("bound ", bound), "written " + writtenKey(c), fmt.Sprint("blanked ", blanked)}
	rule := fmt.Sprintf("%q %q", c.File, c.Rule.Name)
	return append([]string{keys[0] + rule, keys[1] + rule, keys[2] + rule}, keys...)
}

// stepsWithoutTies gives a scenario's steps with a blank for each tie of its title. When accept copies a changed value
// into the steps, this stays the same, so other words that changed with the value still count as reworded.
func stepsWithoutTies(s *claims.Binding) []model.Step {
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
			tie.Replace(&steps[p.Step], p, blank)
		}
	}
	return steps
}

// reworded finds the claims whose words changed in a way that their scenarios do not follow.
func reworded(now, then *claims.Guide, atFault map[*claims.Anchor]bool) map[*claims.Anchor]*model.Rewording {
	gone := map[string][]*claims.Anchor{}
	for _, c := range onlyIn(then, now) {
		for _, key := range matchKeys(c) {
			gone[key] = append(gone[key], c)
		}
	}
	found := map[*claims.Anchor]*model.Rewording{}
	for _, c := range onlyIn(now, then) {
		keys := matchKeys(c)
		i := slices.IndexFunc(keys, func(key string) bool { return gone[key] != nil })
		if i < 0 || atFault[c] { // it is listed once it is mended
			continue
		}
		old := slices.MaxFunc(gone[keys[i]], func(a, b *claims.Anchor) int {
			return sharedEnds(a.Text, c.Text) - sharedEnds(b.Text, c.Text)
		})
		runAlike := func(a, b *claims.Binding) bool { return stepsKey(a.Steps) == stepsKey(b.Steps) }
		// The scenarios follow a change only if it is confined to tied words, and their steps changed too.
		followed := textWithoutTies(old) == textWithoutTies(c) && !slices.EqualFunc(old.Bindings, c.Bindings, runAlike)
		if old.Text != c.Text && !followed {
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

// blank takes the place of tied words. No rendered text contains it.
const blank = "\x00"

var listOfBlanks = regexp.MustCompile(`\x00(?:(?:,? (?:and|or) |, )?\x00)+`)

// textWithoutTies gives a claim's text with a blank for each tie, or list of ties.
func textWithoutTies(c *claims.Anchor) string {
	text := []byte(c.Text)
	for _, s := range c.Bindings {
		for _, t := range s.Matches {
			clear(text[t.Words().Start:t.Words().End])
		}
	}
	return listOfBlanks.ReplaceAllString(string(text), blank)
}
