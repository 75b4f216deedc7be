package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// unknownOutcome is the caption of a picture whose results have no outcome.
const unknownOutcome = "These results do not say which records were lost or repeated in the end."

// unknownTitle is the title of such a picture. It has the facts that the results do hold, some of which may be empty.
func unknownTitle(facts ...string) string {
	return view.Join(": ", "No outcome was recorded", view.Join(", and ", facts...))
}

// outcomeTitle says what became of the records, and of the consumer if it had an error.
func outcomeTitle(o *model.Outcome, events []model.Event) string {
	harm := view.Join(", and ", clause(lostIn(o), "is lost", "are lost"), clause(o.Repeated, "repeats", "repeat"))
	// Otherwise a start at the latest offset would lead the title of a scenario that is about something else.
	if o.AskedSkips {
		harm = view.Join(", and ", harm, clause(o.Skipped, "is skipped", "are skipped"))
	}
	trouble := troubleIn(events)
	switch {
	case harm != "":
		return capital(view.Join(", and ", harm, trouble))
	case o.Settled:
		return view.Join(", but ", "Nothing is lost or repeated", trouble)
	case trouble != "":
		return capital(trouble)
	case o.Pending != nil:
		return capital(clause(o.Pending, "is not handled yet", "are not handled yet"))
	case o.Once != nil:
		return capital(clause(o.Once, "is handled once so far", "are handled once so far"))
	}
	return "The consumer gets no record"
}

func lostIn(o *model.Outcome) []model.Stretch { return slices.Concat(o.Missed, o.Unhandled) }

// troubleIn says how errors affected the consumer, if it had any.
func troubleIn(events []model.Event) string {
	const stops = "the consumer stops with an error"
	var then string // what came of its last failure
	var failed, stopped, handedOff bool
	for _, e := range events {
		switch {
		case e.Kind == model.EventFailure && failed && handedOff:
			then = ", and again at the next hand-off"
		case e.Kind == model.EventFailure && failed:
			then = " before and after a restart"
		case e.Kind == model.EventRestart && stopped:
			then = view.Join(" ", " until it is restarted", changesOf(e))
		case e.Kind == model.EventStart && stopped:
			then = ", and another takes over"
		}
		switch e.Kind {
		case model.EventFailure:
			failed, stopped, handedOff = true, true, false
		case model.EventStart, model.EventRestart:
			stopped = false
		case model.EventHandOff:
			handedOff = true
		}
	}
	switch {
	case failed:
		return stops + then
	case has(events, model.EventError):
		return "the consumer reports an error"
	}
	return ""
}

func has(events []model.Event, kind model.EventKind) bool {
	return slices.ContainsFunc(events, func(e model.Event) bool { return e.Kind == kind })
}

// outcomeRow shows the fate of each record. draw places the signs for some of them.
func outcomeRow(o *model.Outcome, draw func(*sign, []model.Stretch) []figure) chartRow {
	return chartRow{
		Label: "In the end", IsOutcome: true,
		Note: view.Join("; ",
			clause(lostIn(o), "is lost", "are lost"), clause(o.Repeated, "repeats", "repeat"),
			clause(o.Once, "is handled once", "are handled once"), clause(o.Skipped, "is skipped", "are skipped"),
			clause(o.Pending, "is not handled yet", "are not handled yet")),
		Figures: slices.Concat(
			draw(onceSign, o.Once), draw(repeatedSign, o.Repeated), draw(missedSign, o.Missed),
			draw(unhandledSign, o.Unhandled), draw(skippedSign, o.Skipped), draw(pendingSign, o.Pending)),
	}
}

// clause reads like "records 6–10 are lost", with the words for one record or for many. It is empty for none.
func clause(records []model.Stretch, one, many string) string {
	if len(records) == 0 {
		return ""
	}
	named := sortedRanges(records)
	if slices.ContainsFunc(records, func(s model.Stretch) bool { return s.First != records[0].Last || s.Last != s.First }) {
		return "records " + named + " " + many
	}
	return "record " + named + " " + one
}

// sortedRanges is ranges in rising order, with each number once.
func sortedRanges(records []model.Stretch) string {
	var merged []model.Stretch
	byFirst := func(a, b model.Stretch) int { return cmp.Compare(a.First, b.First) }
	for _, s := range slices.SortedFunc(slices.Values(records), byFirst) {
		if n := len(merged) - 1; n >= 0 && s.First <= merged[n].Last {
			merged[n].Last = max(merged[n].Last, s.Last)
		} else {
			merged = append(merged, s)
		}
	}
	return ranges(merged)
}

// ranges reads like "1–10, 6–12", and keeps the order of the records. It counts them if some carry no number.
func ranges(records []model.Stretch) string {
	var joined []model.Stretch
	for _, s := range records {
		if n := len(joined) - 1; n >= 0 && s.First == joined[n].Last+1 {
			joined[n].Last = s.Last
		} else {
			joined = append(joined, s)
		}
	}
	if slices.ContainsFunc(records, func(s model.Stretch) bool { return s.First < 0 }) {
		return view.Count(countOf(records), "record")
	}
	return strings.Join(lists.Map(joined, func(s model.Stretch) string {
		if s.First == s.Last {
			return strconv.Itoa(s.First)
		}
		return strconv.Itoa(s.First) + "–" + strconv.Itoa(s.Last)
	}), ", ")
}

func countOf(records []model.Stretch) (count int) {
	for _, s := range records {
		count += s.Last - s.First + 1
	}
	return count
}

// stretchesOf gives delivered records as stretches.
func stretchesOf(records []model.Record) (stretches []model.Stretch) {
	for _, r := range records {
		stretches = model.Extend(stretches, r.Value, r.Offset)
	}
	return stretches
}
