package site

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// handOffAt is the index of the first hand-off that comes after a consumer's start, or -1.
func handOffAt(events []model.Event) int {
	for i, e := range events {
		if e.Kind == model.EventHandOff && has(events[:i], model.EventStart) {
			return i
		}
	}
	return -1
}

func goesBack(e model.Event) bool { return e.Back != nil }

// addHandOffPictures shows in the text a hand-off that does harm and one that does none, each from a scenario that goes
// from a flush to the end of the hand-off without an error, and with nothing else that could be the cause.
func (ch *chapter) addHandOffPictures() {
	drawable := lists.Filter(ch.passed(), func(e evidence) bool { return handOffAt(e.events()) >= 0 })
	whole := func(harmful bool) func(*picture) bool {
		return func(pic *picture) bool {
			e, events := pic.Sources[0], pic.Sources[0].events()
			handOff, end := events[handOffAt(events)], events[len(events)-1]
			harms := slices.ContainsFunc(events, goesBack)
			if o := e.Outcome; o != nil {
				if harms = lostIn(o) != nil || o.Repeated != nil; !o.Settled {
					return false
				}
			}
			return harms == harmful && has(events, model.EventFlush) && troubleIn(events) == "" &&
				len(upsetsIn(events)) == 1 && handOff.Latest < handOff.Head && end.Latest == end.Head
		}
	}
	inSection := map[string]int{}
	for _, e := range drawable {
		inSection[e.Proof.Section]++
	}
	sorts := []func(*picture) bool{whole(true), whole(false)}
	ch.placePictures("hand-off", lists.Map(drawable, handOffPicture), sorts, func(pic *picture) []int {
		e, events := pic.Sources[0], pic.Sources[0].events()
		at := handOffAt(events)
		// The picture is clearest when the consumer had read all that the hand-off hides, and then ran throughout.
		return []int{
			oneIf(events[at-1].Position > events[at].Latest && events[at].Latest > 0),
			oneIf(has(events, model.EventRecovery)), oneIf(!has(events, model.EventRestart)),
			oneIf(e.Outcome != nil && e.Outcome.Skipped == nil), inSection[e.Proof.Section], len(e.Records),
		}
	})
}

func handOffPicture(e evidence) *picture {
	pic := &picture{
		Subject: e.meets("a hand-off"), Sources: []evidence{e},
		Caption: "A flush saves the newest records. In a hand-off another broker takes over, and until the recovery it " +
			"knows only what was flushed.",
	}
	pic.meanings = map[*sign]string{onceSign: "a record, read once", repeatedSign: "a record, read again"}
	events, highest := e.events(), int64(1)
	for _, event := range events {
		highest = max(highest, event.Head, event.Position)
	}
	x := scale{0, float64(highest)}
	written := slices.Concat(lists.Map(events, func(event model.Event) []model.Stretch { return event.Written })...)
	pic.Caption = view.Join(" ", pic.Caption, x.crowding(written))
	at := handOffAt(events)
	pic.circumstances = []circumstance{
		{"the hand-off", cmp.Or(replicaWords[events[at].Replicas], "ordinary")},
		{"hidden by the hand-off", hiddenBy(events[:at], events[at])},
	}
	pic.sequel = sequelOf(events, at)
	pic.Rows = []chartRow{{Label: "Offset, in bytes", Ticks: x.offsetTicks(highest, max(events[at].Latest, 0), 0)}}
	var missed []model.Stretch // those that the position has yet to pass
	if e.Outcome != nil {
		missed = e.Outcome.Missed
	}
	before, position := model.Event{}, int64(0)
	for _, event := range events {
		passes := func(s model.Stretch) bool { return event.Position > s.LastOffset && event.Head > s.LastOffset }
		pic.Rows = append(pic.Rows, eventRow(x, before, event, position, lists.Filter(missed, passes)))
		missed = lists.Filter(missed, func(s model.Stretch) bool { return !passes(s) })
		if before = event; event.Position >= 0 {
			position = event.Position
		}
	}
	if e.Outcome != nil {
		pic.Title, pic.Rows = outcomeTitle(e.Outcome, events), append(pic.Rows, outcomeRow(e.Outcome, x.records))
		return pic
	}
	if pic.Title = unknownTitle(troubleIn(events)); slices.ContainsFunc(events, goesBack) {
		pic.Title = unknownTitle("the consumer moves back", troubleIn(events))
	}
	if n := len(e.Records); n > 0 && n < model.MaxRecords {
		pic.Caption = "Delivered, in order: " + ranges(stretchesOf(e.Records)) + ". " + pic.Caption
	}
	pic.Caption = unknownOutcome + " " + pic.Caption
	return pic
}

// hiddenBy says which records a hand-off hides, and whether the consumer had come past them.
func hiddenBy(earlier []model.Event, handOff model.Event) string {
	var hidden []model.Stretch
	position := int64(-1)
	for _, e := range earlier {
		hidden = append(hidden, lists.Filter(e.Written, func(s model.Stretch) bool { return s.Offset >= handOff.Latest })...)
		position = max(position, e.Position)
	}
	switch {
	case len(hidden) == 0:
		return "nothing"
	case position > hidden[len(hidden)-1].LastOffset:
		return ranges(hidden) + ", already passed"
	}
	return ranges(hidden) + ", not yet read"
}

var eventLabels = map[model.EventKind]string{
	model.EventWrite: "Write", model.EventFlush: "Flush", model.EventHandOff: "Hand-off", model.EventRecovery: "Recovery",
	model.EventExpiry: "Records expire", model.EventReset: "Collection reset", model.EventStart: "Start",
	model.EventRestart: "Restart", model.EventStop: "Stop", model.EventCrash: "Crash",
	model.EventFailure: "Error", model.EventError: "Error", model.EventCommitSet: "Commit set from outside",
}

func labelOf(e model.Event) string { return cmp.Or(eventLabels[e.Kind], string(e.Kind)) }

// eventRow shows the topic as an event left it, and what the consumer did until the next one. position is the last
// that it had before, and passed are the lost records that it now passes over.
func eventRow(x scale, before, e model.Event, position int64, passed []model.Stretch) chartRow {
	row := chartRow{Label: view.Join(" ", labelOf(e), detailsOf(e))}
	row.Figures = slices.Concat(
		logBands(x, e), x.records(onceSign, e.Delivered), x.records(repeatedSign, e.Redelivered), x.records(missedSign, passed))
	var deeds []string
	at := x.at(position)
	if e.Position >= 0 {
		at = x.at(e.Position)
	}
	said := "an error"
	if e.Error != "" {
		said = "“" + e.Error + "”"
	}
	switch {
	case e.Kind == model.EventFailure:
		row.Figures, deeds = append(row.Figures, figure{sign: failureSign, X: at}), []string{"stops with " + said}
	case e.Kind == model.EventError:
		row.Figures, deeds = append(row.Figures, figure{sign: errorSign, X: at}), []string{"reports " + said}
	case e.Position >= 0:
		row.Figures = append(row.Figures, figure{sign: positionSign, X: at})
	}
	if goesBack(e) {
		row.Figures = append(row.Figures, x.band(backSign, *e.Back, max(position, *e.Back+1))...)
		deeds = append(deeds, "moves back to "+number(*e.Back))
	}
	for _, did := range []struct {
		verb, more string
		records    []model.Stretch
	}{{"skips ", "", passed}, {"gets ", " again", e.Redelivered}, {"gets ", "", e.Delivered}} {
		if len(did.records) > 0 {
			deeds = append(deeds, did.verb+ranges(did.records)+did.more)
		}
	}
	if deeds == nil && e.Kind == model.EventHandOff && e.Position > e.Latest {
		deeds = []string{"is at " + number(e.Position)}
	}
	if row.Note = topicNote(before, e); deeds != nil {
		row.Note = view.Join("; ", row.Note, "the consumer "+strings.Join(deeds, ", and "))
	}
	return row
}

// logBands shows what the topic holds, and which part of that a hand-off hides.
func logBands(x scale, e model.Event) []figure {
	shown := logSign
	if e.Kind == model.EventFlush {
		shown = flushedSign
	}
	end := max(e.Latest, 0)
	if e.Gap >= e.GapEnd || e.Gap >= end {
		return slices.Concat(x.band(shown, e.Earliest, end), x.band(hiddenSign, end, e.Head))
	}
	return slices.Concat(x.band(shown, e.Earliest, e.Gap), x.band(hiddenSign, e.Gap, min(e.GapEnd, end)),
		x.band(shown, e.GapEnd, end), x.band(hiddenSign, end, e.Head))
}

// topicNote says how an event changed the offsets, unless it is an ordinary write.
func topicNote(before, e model.Event) string {
	switch {
	case e.Kind == model.EventExpiry:
		return "the earliest offset rises to " + number(e.Earliest)
	case e.Latest == before.Latest:
		return ""
	case e.Latest < 0:
		return "a lookup of the latest offset fails"
	case e.Latest < before.Latest:
		return "the latest offset falls from " + number(before.Latest) + " to " + number(e.Latest)
	case before.Latest < before.Head && e.Gap < e.GapEnd:
		return "the latest offset rises to " + number(e.Latest) + ", past a gap"
	case before.Latest < before.Head:
		return "the latest offset rises to " + number(e.Latest)
	}
	return ""
}
