package run

import (
	"time"

	"github.com/cucumber/godog"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/testenv"
)

// Language is what the steps mean. It is handed in, so that this package knows no phrase.
type Language struct {
	Phrases []claims.Phrase
	Plan    func(*claims.Scenario) Plan
	// Breaks lists the deliberate changes to a claim's scenarios.
	Breaks func(*claims.Claim) []*Break
	// Player prepares a scenario, which writes its steps to the result. Each step gets timeout to finish.
	Player func(_ *testenv.Session, _ *claims.Scenario, result *results.Scenario, timeout time.Duration) Player
}

// Plan is what can be known of a scenario without running it.
type Plan struct {
	Needs    testenv.Needs
	Problems []results.Problem
	// Packages are those that its steps name, each with its kind and any version.
	Packages []string
	// Gap is what one of our drivers cannot do for it, so that it will not run.
	Gap *testenv.Unavailable
	// Whole is true when every step was understood, and RunsBlock when one runs the Rule's block.
	Whole, RunsBlock bool
}

// Player is one running scenario. When the page is to blame for its end, its result has a Failure.
type Player interface {
	Register(*godog.ScenarioContext)
	// Skipped is set when the machine or a driver is to blame, and Fault when the feature is.
	Skipped() *testenv.Unavailable
	Fault() *results.Problem
}

// Break is a deliberate change to a claim's scenarios, which at least one of them should catch.
type Break struct {
	// Line is where the change is first made, and Change says what it is.
	Line   int
	Change string
	// Equivalent is the feature's reason why nothing can catch it, if it gives one.
	Equivalent string
	// Scenarios are changed copies of those that it touches.
	Scenarios []*claims.Scenario
}
