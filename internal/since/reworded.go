package since

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/quote"
	"verifydocs/internal/results"
)

// tested is a claim that has scenarios, with fingerprints of their steps
// as the feature writes them and as marks fill them.
type tested struct {
	*claims.Claim
	written, bound fingerprint
}

func testedIn(guide *claims.Guide) (all []tested) {
	for _, c := range guide.Claims {
		if len(c.Scenarios) == 0 {
			continue
		}
		written := fingerprintOf(func(w io.Writer) {
			for _, s := range c.Rule.Written() {
				writeSteps(w, s.Steps)
			}
		})
		all = append(all, tested{c, written, fingerprintOf(func(w io.Writer) {
			for _, s := range c.Scenarios {
				writeSteps(w, s.Steps)
			}
		})})
	}
	return all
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
	rule := fmt.Sprintf("%q %q", t.Result.File, t.Rule.Name)
	bound, written := "bound "+string(t.bound[:]), "written "+string(t.written[:])
	return []string{bound + rule, written + rule, bound, written}
}

// reworded finds the claims whose words changed in a way that their scenarios do not follow.
func (c comparison) reworded() map[*claims.Claim]*results.Rewording {
	now, then := testedIn(c.now), testedIn(c.then)
	gone := map[string][]tested{}
	for _, t := range without(then, now) {
		for _, likeness := range t.likenesses() {
			gone[likeness] = append(gone[likeness], t)
		}
	}
	found := map[*claims.Claim]*results.Rewording{}
	for _, t := range without(now, then) {
		likenesses := t.likenesses()
		i := slices.IndexFunc(likenesses, func(likeness string) bool { return gone[likeness] != nil })
		if i < 0 {
			continue
		}
		old := slices.MaxFunc(gone[likenesses[i]], func(a, b tested) int {
			return sharedEnds(a.Text, t.Text) - sharedEnds(b.Text, t.Text)
		})
		if old.Text != t.Text && (unmarked(old.Claim) != unmarked(t.Claim) || redefined(old, t)) {
			found[t.Claim] = &results.Rewording{Before: old.Text, Diff: quote.Diff(old.Text, t.Text)}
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

// gap stands for marked words. No rendered text holds it.
const gap = "\x00"

var listOfGaps = regexp.MustCompile(`\x00(?:(?:,? (?:and|or) |, )\x00)+`)

// unmarked gives a claim's text with a gap for each mark, and for each cell that lists several.
func unmarked(c *claims.Claim) string {
	var text strings.Builder
	done := 0
	for _, m := range c.Marks {
		if m.Start >= done {
			text.WriteString(c.Text[done:m.Start] + gap)
		}
		done = max(done, m.End)
	}
	text.WriteString(c.Text[done:])
	if c.Rule.Table != nil {
		return listOfGaps.ReplaceAllString(text.String(), gap)
	}
	return text.String()
}

// redefined reports whether marked words changed, but a new meaning makes them run as the old ones did.
func redefined(old, now tested) bool {
	return old.bound == now.bound && slices.ContainsFunc(now.Result.Marks, func(m results.Mark) bool {
		for _, meaning := range old.Meanings(m.Name) {
			if meaning.Text == m.Text && slices.Contains(meaning.Values, m.Value) {
				return false
			}
		}
		return !slices.ContainsFunc(old.Result.Marks, func(was results.Mark) bool {
			return was.Name == m.Name && was.Text == m.Text
		})
	})
}
