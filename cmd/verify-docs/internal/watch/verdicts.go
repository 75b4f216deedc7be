package watch

import (
	"fmt"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// Verdicts keeps the outcomes of scenarios from one save to the next. The zero value has none.
type Verdicts struct {
	// keys has, for each scenario of the latest save, a text that covers all that its verdict depends on.
	keys map[*claims.Binding]string
	// seen has the keys of that save, and kept the scenarios that have run.
	seen map[string]bool
	kept map[string]*model.Scenario
}

// Next takes the selected scenarios of a new save, with their keys, and gives those that have not changed their earlier
// outcomes. It returns the rest: those that this save has changed, and those that were waiting before it.
func (v *Verdicts) Next(selected []*claims.Binding, key func(*claims.Binding) string) (changed, waiting []*claims.Binding) {
	earlier := *v
	*v = Verdicts{map[*claims.Binding]string{}, map[string]bool{}, map[string]*model.Scenario{}}
	for _, s := range selected {
		v.keys[s] = key(s)
		v.seen[v.keys[s]] = true
		ran := earlier.kept[v.keys[s]]
		if ran == nil {
			ran = earlier.kept[v.keys[s]+placeOf(s)]
		}
		switch {
		case ran != nil:
			s.TakeOutcome(ran)
			v.Keep(s)
		case earlier.seen[v.keys[s]]:
			waiting = append(waiting, s)
		default:
			changed = append(changed, s)
		}
	}
	return changed, waiting
}

// Keep keeps the outcome of a scenario of the latest save. A failure names lines and words, so it holds only while
// those stay as they are. A fault is not kept, since its problem has to be found again.
func (v *Verdicts) Keep(s *claims.Binding) {
	if s.Status == model.Failed {
		v.kept[v.keys[s]+placeOf(s)] = s.Scenario
	} else if s.Cause != model.FeatureFault {
		v.kept[v.keys[s]] = s.Scenario
	}
}

func placeOf(s *claims.Binding) string {
	place := fmt.Sprint(s.Place(), s.Name, s.Ties, s.Claim.Path, s.Claim.Line, s.Claim.Code)
	for _, step := range s.Steps {
		place += fmt.Sprint(step.Line, step.Block)
	}
	return place
}
