package steps

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/diagnose"
	"verifydocs/internal/diagnose/look"
	"verifydocs/internal/history"
	"verifydocs/internal/lists"
	"verifydocs/internal/suggest"
)

func diagnoseSteps(s *collector) {
	s.When(`^diagnose (runs|starts)(?: on "([^"{}]{1,60})")?(?: for group "([^"{}]{1,60})")?(?: with the key "(.+?)")?( (?:with|and) the registry)?$`,
		runDiagnose, doc{
			usage:   `diagnose (runs | starts) [on "TOPIC"] [for group "GROUP"] [with the key "KEY"] [(with | and) the registry]`,
			example: `diagnose runs for group "billing" with the key "10043" and the registry`,
			meaning: "Looks as [the command](../diagnose.md) does, and takes as long. The group need not exist. With " +
				"`starts`, it takes one snapshot and reads the records now, and takes the rest when a step asks what it " +
				"found.",
		}, yields)

	s.Then(`^diagnose finds the (?<choice>problem|note) "([a-z-]+)"(?: in partition (\d{1,9}))?(?:, saying "(?<text>.+)")?$`,
		checkFinding, doc{
			usage:   `diagnose finds the (problem | note) "ID" [in partition N] [, saying "TEXT"]`,
			example: `diagnose finds the problem "no-commit" in partition 1, saying "from offset 0 to 3"`,
			meaning: "TEXT must stand in the finding's evidence as whole words.",
		}, yields)

	s.Then(`^diagnose (?<choice>does not find) "([a-z-]+)"$`, checkNoFinding, doc{
		usage:   `diagnose does not find "ID"`,
		example: `diagnose does not find "stuck"`,
		meaning: "There is no such finding. Until a step has named a problem, this also fails if diagnose could not " +
			"see what it was asked about.",
	}, yields)

	s.Then(`^diagnose finds (?<choice>no (?:other )?problem)$`, checkNoProblem, doc{
		usage:   `diagnose finds no [other] problem`,
		example: `diagnose finds no problem`,
		meaning: "As `does not find`, for every problem. `other` allows those that earlier steps have named.",
	}, yields)

	s.Then(`^diagnose has not checked "(?<text>.+)"$`, checkUnchecked, doc{
		usage:   `diagnose has not checked "TEXT"`,
		example: `diagnose has not checked "the registry"`,
		meaning: "Its answer lists this under `Not checked`.",
	}, yields)
}

// diagnosis is the last run of diagnose. In the dry run it is blank.
type diagnosis struct {
	run *look.Run
	// seen is nil until the run has finished.
	seen *diagnose.Seen
	// named are the problems that steps have asked for.
	named []string
}

func (d *diagnosis) finish(ctx context.Context) error {
	if d.seen == nil {
		d.seen = d.run.Finish(ctx)
	}
	return context.Cause(ctx)
}

func runDiagnose(ctx context.Context, verb, topicName, group, key, registry string) error {
	c := begin(ctx)
	t, d := c.onGroup(group, topicName, aTopic), &diagnosis{}
	c.group = "" // it may be one that does not exist
	c.Needs.Diagnoses, c.diagnosis = true, d
	return c.act(ctx, func(ctx context.Context) (err error) {
		if d.run, err = t.Diagnose(ctx, c.privateGroup(group), key, registry != ""); err != nil || verb == "starts" {
			return err
		}
		return d.finish(ctx)
	})
}

// judgeDiagnosis ends an assertion about the last run of diagnose. holds gets its findings.
func (c *call) judgeDiagnosis(ctx context.Context, expected string, holds func([]diagnose.Finding) bool) error {
	if c.diagnosis == nil {
		c.giveUp(errors.New(`this step needs "diagnose runs" before it`))
	}
	return c.act(ctx, func(ctx context.Context) error {
		if err := c.diagnosis.finish(ctx); err != nil {
			return err
		}
		findings := c.diagnosis.seen.Findings()
		observed := lists.Map(findings, func(f diagnose.Finding) string {
			return fmt.Sprintf("%s %s: %s", f.Level, f.ID, f.Evidence)
		})
		if len(findings) == 0 {
			observed = []string{"no finding"}
		}
		for _, u := range c.diagnosis.seen.Unchecked {
			observed = append(observed, fmt.Sprintf("not checked: %s (%s)", u.What, u.Why))
		}
		text := strings.Join(observed, "\n")
		return c.assert(holds(findings), mismatch{expected: expected, observed: text, account: "diagnose gave " + text})
	})
}

// lacks is judgeDiagnosis for a finding that must be missing, which proves nothing if diagnose could not look.
func (c *call) lacks(ctx context.Context, expected string, unwanted func(diagnose.Finding) bool) error {
	return c.judgeDiagnosis(ctx, expected, func(findings []diagnose.Finding) bool {
		blind := slices.ContainsFunc(c.diagnosis.seen.Unchecked, func(u diagnose.Unchecked) bool { return u.Needed })
		return !slices.ContainsFunc(findings, unwanted) && (!blind || len(c.diagnosis.named) > 0)
	})
}

func (c *call) checkFindingID(id string) {
	if ids := diagnose.IDs(); !slices.Contains(ids, id) {
		c.refuse(blame.Misused("diagnose has no finding %q%s", id, suggestNames(suggest.Closest(id, ids))))
	}
}

func checkFinding(ctx context.Context, level, id, partition, text string) error {
	c := begin(ctx, aHistoryView)
	c.checkFindingID(id)
	if c.diagnosis != nil && diagnose.Level(level) == diagnose.Problem {
		c.diagnosis.named = append(c.diagnosis.named, id)
	}
	return c.judgeDiagnosis(ctx, strings.TrimPrefix(c.step.Text, "diagnose finds "), func(findings []diagnose.Finding) bool {
		return slices.ContainsFunc(findings, func(f diagnose.Finding) bool {
			return f.ID == id && f.Level == diagnose.Level(level) && (text == "" || history.HasWords(f.Evidence, text)) &&
				(partition == "" || f.Partition != nil && *f.Partition == partitionNumber(partition))
		})
	})
}

func checkNoFinding(ctx context.Context, _, id string) error {
	c := begin(ctx, aHistoryView)
	c.checkFindingID(id)
	return c.lacks(ctx, "no "+id, func(f diagnose.Finding) bool { return f.ID == id })
}

func checkNoProblem(ctx context.Context, expected string) error {
	c := begin(ctx, aHistoryView)
	return c.lacks(ctx, expected, func(f diagnose.Finding) bool {
		return f.Level == diagnose.Problem && (expected == "no problem" || !slices.Contains(c.diagnosis.named, f.ID))
	})
}

func checkUnchecked(ctx context.Context, what string) error {
	c := begin(ctx, aHistoryView)
	return c.judgeDiagnosis(ctx, "not checked: "+what, func([]diagnose.Finding) bool {
		return slices.ContainsFunc(c.diagnosis.seen.Unchecked, func(u diagnose.Unchecked) bool { return u.What == what })
	})
}
