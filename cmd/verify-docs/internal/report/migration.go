package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/shell"
)

// causeFlags reads the flags left_out and out_of_range from stored results. The model has no fields for them.
type causeFlags struct {
	Claims []struct {
		Scenarios []struct {
			LeftOut    bool `json:"left_out"`
			OutOfRange bool `json:"out_of_range"`
		} `json:"scenarios"`
	} `json:"claims"`
}

// migrate gives stored results the typed facts that earlier releases wrote only as flags or in words. It is the only
// code that reads a fact out of our own words, and it leaves alone what a file already has.
func migrate(run *model.Result, flags causeFlags) {
	for i, gap := range run.Gaps {
		if gap.Fallback {
			run.Gaps[i].Kind = model.GapFallback
		}
	}
	for i := range run.Problems {
		migrateProblem(&run.Problems[i])
	}
	for i, c := range flags.Claims {
		for j, flagged := range c.Scenarios {
			switch s := run.Claims[i].Scenarios[j]; {
			case flagged.LeftOut:
				s.Cause = model.NotSelected
			case flagged.OutOfRange:
				s.Cause = model.OtherReleases
			case s.Cause != "" || s.Reason == "":
			case s.RanOnEmbedded():
				s.Cause = model.Fallback
			case !s.Ran() && s.Reason == reasons(model.OpenGaps(run.Gaps, s.With)):
				s.Cause = model.InGap
			}
		}
	}
	for _, s := range run.Scenarios() {
		if s.Command.IsZero() {
			s.Command = shell.Line(wholeCommand.FindString(s.Remedy))
		}
		migrateAssertions(s.Steps)
		for i, step := range s.Steps {
			s.Steps[i].Kind = cmp.Or(step.Kind, kindOfStep(step.Text))
		}
		for i, moment := range s.Timeline {
			s.Timeline[i].Kind = cmp.Or(moment.Kind, kindOfStep(moment.Step))
		}
	}
}

// wordings matches the lines with which the detail of a drifted quote begins.
var wordings = regexp.MustCompile(`^(?:(?:quote|page|diff):.*\n?)+`)

var (
	// wholeCommand matches a remedy that is one command, and lastCommand a last line that ends with one.
	wholeCommand = regexp.MustCompile(`^(verify-docs|sudo apt-get|brew) [^,]+$`)
	lastCommand  = regexp.MustCompile(`(?:^|\n)(.*, run: (verify-docs .*))$`)
)

func migrateProblem(p *model.Problem) {
	switch compared := wordings.FindString(p.Detail); {
	case p.Kind != "":
	case p.Reason == "@todo claim has no scenario yet":
		p.Kind = model.TodoClaim
	case p.Quoted != "" && compared != "":
		p.Kind, p.Advice = model.QuoteDrifted, p.Detail[len(compared):]
	}
	if last := lastCommand.FindStringSubmatch(p.Detail); last != nil && p.Command.IsZero() {
		p.Advice, p.Command = cmp.Or(p.Advice, last[1]), shell.Line(last[2])
	}
	if p.Advice != "" { // see storedProblem
		p.Detail = strings.TrimSuffix(strings.TrimSuffix(p.Detail, p.Advice), "\n")
	}
}

var (
	quoted = regexp.MustCompile(`"[^"]*"`)
	// stepWords has a group for each of stepKinds.
	stepWords = regexp.MustCompile(`\b(?:(is flushed$)|^(the journal .*\brecovers)|(restarts)|(fails)|(published))\b`)
	stepKinds = []model.StepKind{
		model.StepFlushes, model.StepRecovers, model.StepRestarts, model.StepFails, model.StepPublishes,
	}
)

// expectedError matches a step that expects an error, or a line of a log.
var expectedError = regexp.MustCompile(`^(?:[^"]|"[^"]*")*? (?:fails? with|logs) (?:"(.+)"|([^\s"]+))$`)

// kindOfStep knows the kinds that the site needs.
func kindOfStep(text string) model.StepKind {
	for group, words := range stepWords.FindStringSubmatch(quoted.ReplaceAllString(text, `""`)) {
		if group > 0 && words != "" {
			return stepKinds[group-1]
		}
	}
	return ""
}

// migrateAssertions finds the steps that assert, and the text that each sought. Only a fetch observed without asserting.
func migrateAssertions(steps []model.Step) {
	if slices.ContainsFunc(steps, func(step model.Step) bool { return step.Asserts }) {
		return
	}
	for i, step := range steps {
		steps[i].Asserts = step.Observed != "" && !strings.HasPrefix(step.Text, "a fetch ")
		texts := quoted.FindAllString(step.Text, -1)
		if expected := expectedError.FindStringSubmatch(step.Text); expected != nil {
			steps[i].Sought, steps[i].SeeksError = expected[1]+expected[2], true
		} else if steps[i].Asserts && len(texts) > 0 && strings.HasSuffix(step.Text, `"`) {
			steps[i].Sought = strings.Trim(texts[len(texts)-1], `"`)
		}
	}
}
