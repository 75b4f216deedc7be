package site

import (
	"slices"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// otherReleases is the site's word for model.OutOfRange, since a status is also the name of a class.
const otherReleases model.Status = "other-releases"

// ByVersion is how the claim fared on each set of versions that selected it, if the results have several.
func (c *claim) ByVersion() (outcomes []outcome) {
	for _, on := range c.Statuses(c.page.site.sets) {
		if on.Status == model.OutOfRange {
			on.Status = otherReleases
		}
		outcomes = append(outcomes, outcome{setColumn(on.With), on.Status})
	}
	return outcomes
}

func setColumn(with string) column { return column{Name: view.Set(with)} }

// byVersion gives a matrix of the claims that fare differently on the run's sets of versions, and one of the rest.
func byVersion(s *site) []matrix {
	if len(s.sets) < 2 {
		return nil
	}
	var columns []column
	for _, with := range s.sets {
		columns = append(columns, setColumn(with))
	}
	differing := matrix{Title: "Claims that differ by version", Columns: columns, Open: true}
	alike := matrix{Title: "Claims that fare alike", Columns: columns}
	for _, c := range s.claims() {
		on, statuses := map[column]model.Status{}, map[model.Status]bool{}
		for _, o := range c.ByVersion() {
			on[o.column], statuses[o.Status] = o.Status, true
		}
		r := row{Claim: c}
		for _, col := range columns {
			r.Outcomes = append(r.Outcomes, outcome{col, on[col]})
		}
		if len(statuses) > 1 {
			differing.Rows = append(differing.Rows, r)
		} else if len(statuses) == 1 {
			alike.Rows = append(alike.Rows, r)
		}
	}
	return slices.DeleteFunc([]matrix{differing, alike}, func(m matrix) bool { return len(m.Rows) == 0 })
}

func outOfRange(s *model.Scenario) bool { return s.OutOfRange }
