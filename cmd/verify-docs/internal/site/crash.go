package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// maxColumns is the most records that fit side by side in the picture of a crash.
const maxColumns = 20

// addCrashPictures shows in the text a crash that loses records and one that repeats them.
func (ch *chapter) addCrashPictures() {
	drawable := lists.Filter(ch.passed(), func(e evidence) bool {
		return e.Crash != nil && len(e.Crash.Records) > 0 && len(e.Crash.Records) <= maxColumns
	})
	// What was committed and handled tells the two sorts apart, even in results that have no outcome.
	loses := func(pic *picture) bool {
		c := newCrashGrid(pic.Sources[0])
		return c.Resumed && c.where(c.passedOver) != nil
	}
	repeats := func(pic *picture) bool { return slices.ContainsFunc(pic.Sources[0].Crash.Records, handledAgain) }
	sorts := []func(*picture) bool{loses, repeats}
	ch.placePictures("crash", lists.Map(drawable, crashPicture), sorts, func(pic *picture) []int {
		c := newCrashGrid(pic.Sources[0])
		// The picture is clearest when nothing else befell the consumer, and different records were delivered, handled
		// and committed.
		apart := c.where(func(f model.Fate) bool { return delivered(f) != handled(f) || handled(f) != c.committed(f) })
		return []int{oneIf(len(upsetsIn(pic.Sources[0].Events)) < 2), oneIf(apart != nil), oneIf(pic.proof().Cells() == nil)}
	})
}

// A crashGrid has a column for each record. In its stretches, a record's offset is its column.
type crashGrid struct {
	*model.Crash
	scale
	// counted says that some record carries no number, so that all are counted from 1.
	counted bool
}

func newCrashGrid(e evidence) crashGrid {
	counted := slices.ContainsFunc(e.Crash.Records, func(f model.Fate) bool { return f.Value < 0 })
	return crashGrid{e.Crash, scale{-0.5, float64(len(e.Crash.Records)) - 0.5}, counted}
}

func delivered(f model.Fate) bool               { return f.Before.Delivered > 0 }
func handled(f model.Fate) bool                 { return f.Before.Handled > 0 }
func handledAgain(f model.Fate) bool            { return f.Before.Handled+f.After.Handled > 1 }
func (c crashGrid) committed(f model.Fate) bool { return f.Offset < c.Commit }

func (c crashGrid) passedOver(f model.Fate) bool {
	return c.committed(f) && f.Before.Handled+f.After.Handled == 0
}

func (c crashGrid) numberOf(column int) int {
	if c.counted {
		return column + 1
	}
	return c.Records[column].Value
}

// where lists the records that meet a condition.
func (c crashGrid) where(holds func(model.Fate) bool) (records []model.Stretch) {
	for column, f := range c.Records {
		if holds(f) {
			records = model.Extend(records, c.numberOf(column), int64(column))
		}
	}
	return records
}

// row has a sign for each record that meets a condition.
func (c crashGrid) row(label string, with *sign, holds func(model.Fate) bool) chartRow {
	records := c.where(holds)
	return chartRow{Label: label, Note: cmp.Or(ranges(records), "nothing"), Figures: c.records(with, records)}
}

// handledRow also shows the records that were repeated on one side of the crash, and so not because of it.
func (c crashGrid) handledRow(label string, times func(model.Fate) int) chartRow {
	row := c.row(label, onceSign, func(f model.Fate) bool { return times(f) > 0 })
	if again := c.where(func(f model.Fate) bool { return times(f) > 1 }); again != nil {
		row.Note += ", and " + ranges(again) + " more than once"
		once := c.where(func(f model.Fate) bool { return times(f) == 1 })
		row.Figures = slices.Concat(c.records(onceSign, once), c.records(repeatedSign, again))
	}
	return row
}

// inColumns draws some records of an outcome.
func (c crashGrid) inColumns(with *sign, records []model.Stretch) []figure {
	return c.records(with, c.where(func(f model.Fate) bool {
		return slices.ContainsFunc(records, func(s model.Stretch) bool {
			return s.First <= f.Value && f.Value <= s.Last && s.OffsetOf(f.Value) == f.Offset
		})
	}))
}

func (c crashGrid) header() chartRow {
	columns := []int{0, len(c.Records) - 1} // these keep their numbers when not all fit
	for column := range c.Records {
		columns = append(columns, column)
	}
	return chartRow{Label: "Record", Ticks: fitTicks(lists.Map(columns, func(column int) tick {
		return tick{X: c.at(int64(column)), Text: strconv.Itoa(c.numberOf(column))}
	}))}
}

func crashPicture(e evidence) *picture {
	c := newCrashGrid(e)
	pic := &picture{Subject: e.meets("a crash"), Sources: []evidence{e}}
	commit := c.row("Committed", committedSign, c.committed)
	commit.Figures = scale{0, float64(len(c.Records))}.band(committedSign, 0, int64(len(lists.Filter(c.Records, c.committed))))
	before := []chartRow{
		c.row("Delivered", deliveredSign, delivered),
		c.handledRow("Handled", func(f model.Fate) int { return f.Before.Handled }), commit,
	}
	pic.circumstances = lists.Map(before, func(row chartRow) circumstance {
		return circumstance{strings.ToLower(row.Label) + " at the crash", row.Note}
	})
	at := slices.IndexFunc(e.Events, func(event model.Event) bool { return event.Kind == model.EventCrash })
	crash := chartRow{Label: "The consumer crashes", Figures: []figure{{crashSign, 0, 100}}}
	if pic.sequel = sequelOf(e.Events, at); at >= 0 && at < len(e.Events)-1 {
		crash.Note = "then " + pic.sequel
	}
	pic.Rows = slices.Concat([]chartRow{c.header()}, before, []chartRow{crash})
	if c.Resumed {
		pic.Rows = append(pic.Rows,
			c.row("Delivered afterwards", deliveredSign, func(f model.Fate) bool { return f.After.Delivered > 0 }),
			c.handledRow("Handled afterwards", func(f model.Fate) int { return f.After.Handled }))
	}
	passed := clause(c.where(c.passedOver), "is committed and not handled", "are committed and not handled")
	if o := e.Outcome; o != nil && at >= 0 {
		pic.Title, pic.Rows = outcomeTitle(o, e.Events), append(pic.Rows, outcomeRow(o, c.inColumns))
		// With no restart, nothing is lost yet, but the commit says what will be.
		inHand := c.where(func(f model.Fate) bool { return delivered(f) && c.passedOver(f) })
		if !c.Resumed && inHand != nil && o.Repeated == nil && lostIn(o) == nil {
			pic.Title = capital(passed)
		}
	} else {
		again := clause(c.where(handledAgain), "is handled again", "are handled again")
		pic.Caption, pic.Title = unknownOutcome, unknownTitle(passed, again)
	}
	if c.counted {
		pic.Caption += " Records are counted from 1, in the order of the topic."
	}
	return pic
}
