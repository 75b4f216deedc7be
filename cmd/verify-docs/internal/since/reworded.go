package since

import (
	"fmt"
	"io"
	"regexp"
	"slices"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// tested is a claim that has scenarios, with fingerprints of their steps: as the feature writes them, as they run,
// and without the words that they take from their titles.
type tested struct {
	*claims.Anchor
	written, bound, frame fingerprint
}

func testedIn(guide *claims.Guide) (all []tested) {
	for _, c := range guide.Anchors {
		if len(c.Bindings) == 0 {
			continue
		}
		written := fingerprintOf(func(w io.Writer) {
			for _, t := range c.Rule.Templates {
				writeSteps(w, t.Written())
			}
		})
		bound := fingerprintOf(func(w io.Writer) {
			for _, s := range c.Bindings {
				writeSteps(w, s.Steps)
			}
		})
		all = append(all, tested{c, written, bound, fingerprintOf(func(w io.Writer) {
			for _, s := range c.Bindings {
				writeSteps(w, frame(s))
			}
		})})
	}
	return all
}

// frame gives a scenario's steps with a gap for each tie of its title. It stays the same when accept carries a value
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

// without gives the claims that have no equal among others, in their words and written steps.
func without(all, others []tested) []tested {
	type key struct {
		text    string
		written fingerprint
	}
	known := map[key]bool{}
	for _, t := range others {
		known[key{t.Text, t.written}] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(t tested) bool { return known[key{t.Text, t.written}] })
}

// likenesses are the ways in which a claim may be an earlier one with the same scenarios, the surest first.
// A Rule's name and file only break ties, so that renaming or moving it hides nothing.
func (t tested) likenesses() []string {
	rule := fmt.Sprintf("%q %q", t.File, t.Rule.Name)
	bound, written, frame := "bound "+string(t.bound[:]), "written "+string(t.written[:]), "frame "+string(t.frame[:])
	return []string{bound + rule, written + rule, frame + rule, bound, written, frame}
}

// reworded finds the claims whose words changed in a way that their scenarios do not follow.
func (c comparison) reworded() map[*claims.Anchor]*model.Rewording {
	now, then := testedIn(c.now), testedIn(c.then)
	gone := map[string][]tested{}
	for _, t := range without(then, now) {
		for _, likeness := range t.likenesses() {
			gone[likeness] = append(gone[likeness], t)
		}
	}
	found := map[*claims.Anchor]*model.Rewording{}
	for _, t := range without(now, then) {
		likenesses := t.likenesses()
		i := slices.IndexFunc(likenesses, func(likeness string) bool { return gone[likeness] != nil })
		if i < 0 {
			continue
		}
		old := slices.MaxFunc(gone[likenesses[i]], func(a, b tested) int {
			return sharedEnds(a.Text, t.Text) - sharedEnds(b.Text, t.Text)
		})
		if old.Text != t.Text && (untied(old.Anchor) != untied(t.Anchor) || old.bound == t.bound) {
			found[t.Anchor] = &model.Rewording{Before: old.Text, Diff: quote.Diff(old.Text, t.Text)}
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
