package tie

import (
	"cmp"
	"fmt"
	"strings"

	"verifydocs/internal/model"
)

// Explain says what a scenario lacks, and what to write. The quote is the one that the term is in.
func (t Match) Explain(q Quote, steps []model.Step) (reason, advice string) {
	says, step := fmt.Sprintf("the title says %q", t.Text), "the Rule's block"
	if t.Place.Step >= 0 {
		step = fmt.Sprintf("line %d (%s)", steps[t.Place.Step].Line, steps[t.Place.Step].Text)
	}
	switch t.Lack {
	case OutOfOrder:
		return says + ", and the steps do not have it at that point",
			"they have it at " + step + "; put them in the title's order, with a step for each time that it says so"
	case OnlySetUp:
		return says + ", and only the set-up has it",
			step + " has another; quote words that name that one too, or put what the title is about last"
	case NotTheResult:
		return says + ", and the step that asserts its outcome does not",
			fmt.Sprintf("put %s in %s", t.Text, step)
	case Contradicted:
		return says + ", and a step asserts the opposite", "correct the page, or " + step
	case Upstaged:
		return says + ", and the steps first assert something else",
			step + " comes first; quote words that say that too, or move it below what the title is about"
	}
	if t.Outcome != nil {
		return says + ", and no step asserts it", "add this step: Then " + Assertion(*t.Outcome, q.Text)
	}
	return says + ", and no step has it", t.stepFor(q)
}

// Assertion gives the step that asserts an outcome of some text.
func Assertion(o Outcome, text string) string { return "it " + Predicate(o, text) }

// Predicate is Assertion without its subject.
func Predicate(o Outcome, text string) string {
	object, verb := text[o.Object.Start:o.Object.End], string(o.Verb)
	switch {
	case o.Negated && o.Verb == StartsAtBeginning, o.Negated && o.Verb == Resumes:
		return string(StartsAtEnd)
	case o.Negated && o.Verb == StartsAtEnd:
		return string(StartsAtBeginning)
	case o.Negated && (o.Verb == Waits || o.Verb == Fails):
		return "does not " + strings.TrimSuffix(verb, "s")
	case o.Negated:
		return verb + " nothing"
	case o.Verb == Resumes:
		return "resumes at " + cmp.Or(object, "its commit")
	case o.Verb == Fails:
		return `fails with "` + cmp.Or(object, "TEXT") + `"`
	case o.Verb.IsStart() || o.Verb == Waits:
		return verb
	}
	return verb + " " + cmp.Or(plainNumber(object), "A-B")
}

// stepFor advises on a value that no step has.
func (t Term) stepFor(q Quote) string {
	for _, other := range q.Terms {
		if o := other.Outcome; o != nil && o.Object == t.Range && !o.Negated {
			return "add this step: Then " + Assertion(*o, q.Text)
		}
	}
	name, given, isSetting := model.CutSetting(t.Text)
	switch {
	case t.Kind == Client:
		return fmt.Sprintf("run that client, as in: When a %s consumer starts", t.Text)
	case IsRange(t.Text):
		return fmt.Sprintf("use it in a step, as in: Given records %s are published", plainNumber(t.Text))
	case t.Kind == Number:
		return fmt.Sprintf("use it in a step, or in a row of a step's table, as in: | NAME | %s |", plainNumber(t.Text))
	case isSetting:
		return fmt.Sprintf("add this row to a step's table: | %s | %s |", name, given)
	case strings.Contains(t.Text, ".") && !strings.ContainsAny(t.Text, "( "):
		return fmt.Sprintf("use it in a step, or add this row to a step's table: | %s | VALUE |", t.Text)
	}
	return fmt.Sprintf("use it in a step, or in a row of a step's table, as in: | NAME | %s |", t.Text)
}
