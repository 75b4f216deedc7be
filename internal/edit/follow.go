package edit

import (
	"slices"

	"verifydocs/internal/claims"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// proposal is the new wording of a quote that has drifted.
type proposal struct {
	claim *claims.Claim
	lines []string
	// objections are the reasons to leave the quote alone unless its Rule is named. With no lines, it is left anyway.
	objections []string
	// move is the fix whose section the Rule must name too, if the new wording is in another.
	move []*claims.Fix
}

// propose words a claim's quote as a passage of its page.
func (a *acceptance) propose(c *claims.Claim, at quote.Passage) proposal {
	made, text := proposal{claim: c, lines: c.Link.Page.Write(at)}, c.Link.Page.Quotes.Map(at)
	now := tie.Read(text.Text, text.Code, text.Figures, a.guide.Clients)
	if !slices.EqualFunc(c.Terms, now.Terms, func(a, b tie.Term) bool { return a.Text == b.Text }) {
		made.objections = []string{"a value or an outcome changed"}
	}
	return made
}
