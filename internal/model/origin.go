package model

import "time"

// Origin is the run that an outcome comes from. Each scenario has its own, since a merge mixes runs.
type Origin struct {
	Time time.Time `json:"time"` // when the run began
	// Commit is that of the features, if they are in git. Modified says that they or the pages differed from it.
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified,omitempty"`
}

// Stamp gives an origin to each scenario that the run took on.
func (r *Result) Stamp(origin *Origin) {
	for _, c := range r.Claims {
		for i := range c.Scenarios {
			if !c.Scenarios[i].LeftOut {
				c.Scenarios[i].Origin = origin
			}
		}
	}
}
