package answer

import (
	"fmt"
	"strings"

	"verifydocs/cmd/verify-docs/internal/lookup"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// Lookup is what the guide has on an error.
type Lookup lookup.Result

// Catalogue lists the errors of a guide.
func Catalogue(guide *claims.Guide) *lookup.Catalogue {
	pages := map[string]*page.Page{}
	for _, doc := range guide.Pages {
		pages[doc.Name] = doc.Page
	}
	return lookup.New(pages, lists.Map(guide.Anchors, func(a *claims.Anchor) *model.Claim { return a.Claim }))
}

// LookUp compares a pasted error with those of a guide.
func LookUp(guide *claims.Guide, pasted string) *Lookup {
	return new(Lookup(Catalogue(guide).Find(pasted)))
}

func (l *Lookup) text() string {
	const lookInstead = "To look at the cluster, give -b, -t and -g."
	lines := []string{"The guide has this error in:"}
	switch {
	case len(l.Sections) == 0:
		return "Nothing in the guide matches this error well. " + lookInstead
	case !l.Good:
		lines[0] = "Nothing in the guide matches this error well. It has a common part, which is in:"
	}
	for _, s := range l.Sections {
		how := fmt.Sprintf("%s (%q)", s.Rule, s.Text)
		if s.Rule == "" {
			how = fmt.Sprintf("The section mentions %q", s.Text)
		}
		lines = append(lines, "\n"+s.Link, wrap("  ", how))
	}
	return strings.Join(lines, "\n") + "\n\nThe same error can have other causes. " + lookInstead
}
