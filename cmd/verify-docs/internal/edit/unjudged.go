package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/page"
)

// The words that set a value apart from all others: just before it, just after it, and anywhere near a client.
var (
	apartBefore = regexp.MustCompile(`(?i)\b(only|(?:all|every|any|no)(?: \w+){0,2} but|except)(?: (?:in|on|with|for))? $`)
	apartAfter  = regexp.MustCompile(`^ (alone)\b`)
	otherThan   = regexp.MustCompile(`(?i)\b(other clients?|the others)\b`)
)

// exclusions objects to the loss of a value that the quote sets apart. What was shown of "only Java" makes "only kcat"
// false, even if kcat passes the same scenario.
func (r *rewording) exclusions() (objections []string) {
	for _, t := range r.old.tokens {
		for _, v := range t.values() {
			if t.kind != client && t.kind != code || len(r.now.Occurrences(v.text)) >= len(r.old.Occurrences(v.text)) {
				continue
			}
			words := apartBefore.FindStringSubmatch(r.old.Text[:t.Start])
			words = append(words, apartAfter.FindStringSubmatch(r.old.Text[t.End:])...)
			if t.kind == client {
				words = append(words, otherThan.FindStringSubmatch(r.old.Text)...)
			}
			if len(words) > 0 && strings.Contains(r.now.Text, words[1]) {
				objections = append(objections, fmt.Sprintf(
					"with %q, the sentence now says the opposite of %q, and no run would judge that", words[1], v.text))
			}
		}
	}
	return objections
}

// inherited objects to a new client in a sentence that has a number which no step has, such as a release or a default.
// Someone checked that for the old client only.
func (r *rewording) inherited() (objections []string) {
	isTied := func(v token) bool {
		return slices.ContainsFunc(r.claim.Bindings, func(s *claims.Binding) bool {
			_, tied := tieOf(s, v)
			return tied
		})
	}
	for _, p := range r.pairs {
		isNew := func(v token) bool { return !slices.Contains(textsOf(p.old.values()), v.text) }
		if !p.isSwap() || p.old.kind != client || !slices.ContainsFunc(p.now.values(), isNew) {
			continue
		}
		for _, t := range r.old.tokens {
			for _, v := range t.values() {
				if v.kind == number && !isTied(v) && r.old.inOneSentence(v.Range, p.old.Range) {
					objections = append(objections, fmt.Sprintf("%s, and no run would judge whether %q holds for it", p, v.text))
				}
			}
		}
	}
	return objections
}

func (w *wording) inOneSentence(a, b page.Range) bool {
	return !strings.Contains(w.Text[min(a.End, b.End)-1:max(a.Start, b.Start, min(a.End, b.End))], ". ")
}
