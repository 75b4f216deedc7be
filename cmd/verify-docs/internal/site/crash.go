package site

import (
	"fmt"
	"slices"
	"strconv"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// The grid of a crash chart, in the SVG's coordinates, and the most records that fit it.
const (
	gridLeft, gridRight = 104, 398
	maxColumns          = 20
	// maxWordColumns is the most columns that still leave room for a word in each.
	maxWordColumns = 7
)

// A crashChart has a column for each record, and a row for each thing that can happen to it.
type crashChart struct {
	Width   float64 // of a cell
	Resumed bool
	Columns []crashColumn
	Numbers []label
}

// A crashColumn shows what became of one record.
type crashColumn struct {
	model.Fate
	X, Middle float64
	Committed bool
	// Outcome is how often it was handled, in a word if the column has room.
	Outcome string
}

// Times is how often the record was handled in all.
func (f crashColumn) Times() int { return f.Before.Handled + f.After.Handled }

func delivered(f crashColumn) bool { return f.Before.Delivered > 0 }
func handled(f crashColumn) bool   { return f.Before.Handled > 0 }
func committed(f crashColumn) bool { return f.Committed }
func lost(f crashColumn) bool      { return f.Times() == 0 && f.Committed }
func repeated(f crashColumn) bool  { return f.Times() > 1 }

// where lists the numbers of the records that meet a condition.
func (c *crashChart) where(holds func(crashColumn) bool) []int {
	return lists.Map(lists.Filter(c.Columns, holds), func(f crashColumn) int { return f.Value })
}

// addCrashPictures shows in the text a crash that loses records and one that repeats them.
func (ch *chapter) addCrashPictures() {
	all := lists.Map(lists.Filter(ch.passed(), func(e evidence) bool {
		return e.Crash != nil && len(e.Crash.Records) > 0 && len(e.Crash.Records) <= maxColumns
	}), crashPicture)
	scores := func(pic *picture) []int {
		c, e := pic.Crash, pic.Sources[0]
		// The picture is clearest when different records were delivered, handled and committed.
		apart := len(c.where(delivered)) != len(c.where(handled)) || len(c.where(handled)) != len(c.where(committed))
		return []int{oneIf(apart), oneIf(!e.Proof.IsContrast(e.Scenario)), oneIf(e.Proof.Cells() == nil)}
	}
	var chosen []*picture
	for _, outcome := range []func(crashColumn) bool{lost, repeated} {
		shows := func(pic *picture) bool { return pic.Crash.Resumed && pic.Crash.where(outcome) != nil }
		chosen = append(chosen, best(lists.Filter(all, shows), scores)...)
	}
	ch.placePictures("crash", chosen, all)
}

func crashPicture(e evidence) *picture {
	counted := slices.ContainsFunc(e.Crash.Records, func(f model.Fate) bool { return f.Value < 0 })
	c := newCrashChart(e.Crash, counted)
	records := func(holds func(crashColumn) bool) string {
		switch numbers := c.where(holds); len(numbers) {
		case 0:
			return "nothing"
		case 1:
			return "record " + ranges(numbers)
		default:
			return "records " + ranges(numbers)
		}
	}
	p := &picture{Title: "Delivered, handled and committed at a crash", Setting: e.Name, Sources: []evidence{e}, Crash: c}
	p.Story = []string{fmt.Sprintf("At the crash, the client has delivered %s, the application has handled %s, "+
		"and the group has committed %s.", records(delivered), records(handled), records(committed))}
	if c.Resumed {
		p.Story = append(p.Story, fmt.Sprintf("The group resumes, and gets %s.",
			records(func(f crashColumn) bool { return f.After.Delivered > 0 })))
		if c.where(lost) != nil {
			p.Title = "A crash that loses records"
			p.Story = append(p.Story, "Committed but never handled: "+records(lost)+".")
		}
		if c.where(repeated) != nil {
			p.Title = "A crash that repeats records"
			p.Story = append(p.Story, "Handled more than once: "+records(repeated)+".")
		}
	}
	if counted {
		p.Story = append(p.Story, "Records are counted from 1, in the order of the topic.")
	}
	return p
}

var timesInWords = map[int]string{0: "never", 1: "once", 2: "twice"}

// newCrashChart names records by the numbers that they carry, unless they are to be counted from 1.
func newCrashChart(crash *model.Crash, counted bool) *crashChart {
	const gap = 3
	x := scale{0, float64(2 * len(crash.Records)), gridLeft, gridRight} // in half columns
	chart := &crashChart{Width: x.at(2) - gridLeft - gap, Resumed: crash.Resumed}
	for i, record := range crash.Records {
		if counted {
			record.Value = i + 1
		}
		f := crashColumn{
			Fate: record, X: x.at(int64(2*i)) + gap/2.0, Middle: x.at(int64(2*i + 1)), Committed: record.Offset < crash.Commit,
		}
		if f.Outcome = timesInWords[f.Times()]; f.Outcome == "" || len(crash.Records) > maxWordColumns {
			f.Outcome = strconv.Itoa(f.Times())
		}
		chart.Columns = append(chart.Columns, f)
		chart.Numbers = append(chart.Numbers, label{f.Middle, strconv.Itoa(record.Value)})
	}
	chart.Numbers = withoutOverlaps(chart.Numbers)
	return chart
}
