package site

import (
	"fmt"
	"slices"
	"strconv"

	"verifydocs/internal/model"
)

// The grid of a crash chart, in the SVG's coordinates, and the most records that fit it.
const (
	gridLeft, gridRight = 104, 398
	mostColumns         = 20
	// mostWorded is the most columns that have room for a word.
	mostWorded = 7
)

// A crashChart has a column for each record, and a row for each thing that can happen to it.
type crashChart struct {
	Width   float64 // of a cell
	Resumed bool
	Columns []fate
	Numbers []label
}

// A fate is one column.
type fate struct {
	model.Fate
	X, Middle float64
	Committed bool
	// Outcome is how often it was handled, in a word if the column has room.
	Outcome string
}

// Times is how often the record was handled in all.
func (f fate) Times() int { return f.Before.Handled + f.After.Handled }

// crashed lists the numbers of the records of which something holds.
func crashed(c *model.Crash, holds func(fate) bool) (numbers []int) {
	for _, record := range c.Records {
		if holds(fate{Fate: record, Committed: record.Offset < c.Commit}) {
			numbers = append(numbers, record.Value)
		}
	}
	return numbers
}

func delivered(f fate) bool { return f.Before.Delivered > 0 }
func handled(f fate) bool   { return f.Before.Handled > 0 }
func committed(f fate) bool { return f.Committed }
func lost(f fate) bool      { return f.Times() == 0 && f.Committed }
func repeated(f fate) bool  { return f.Times() > 1 }

// addCrashPictures shows in the text a crash that loses records and one that repeats them.
func addCrashPictures(p *page) {
	crashes := slices.DeleteFunc(observations(p), func(o observation) bool {
		return o.Crash == nil || len(o.Crash.Records) == 0 || len(o.Crash.Records) > mostColumns
	})
	var chosen []observation
	for _, outcome := range []func(fate) bool{lost, repeated} {
		showing := slices.DeleteFunc(slices.Clone(crashes), func(o observation) bool {
			return !o.Crash.Resumed || crashed(o.Crash, outcome) == nil || !p.explains("crash")
		})
		if len(showing) == 0 {
			continue
		}
		// The picture is clearest where the three are apart.
		chosen = append(chosen, preferred(showing, func(o observation) []int {
			lengths := map[int]bool{}
			for _, stage := range []func(fate) bool{delivered, handled, committed} {
				lengths[len(crashed(o.Crash, stage))] = true
			}
			return []int{min(len(lengths), 2), merit(!o.claim.IsContrast(o.Scenario)), merit(o.claim.Cells() == nil)}
		}))
	}
	placePictures(chosen, crashes, crashPicture)
}

// numbered gives a crash in which each record has a number. If one carries none, all are counted from 1.
func numbered(c model.Crash) (_ *model.Crash, counted bool) {
	if counted = slices.ContainsFunc(c.Records, func(f model.Fate) bool { return f.Value < 0 }); counted {
		c.Records = slices.Clone(c.Records)
		for i := range c.Records {
			c.Records[i].Value = i + 1
		}
	}
	return &c, counted
}

func crashPicture(o observation) *picture {
	c, counted := numbered(*o.Crash)
	records := func(holds func(fate) bool) string {
		switch numbers := crashed(c, holds); len(numbers) {
		case 0:
			return "nothing"
		case 1:
			return "record " + ranges(numbers)
		default:
			return "records " + ranges(numbers)
		}
	}
	p := &picture{Title: "Delivered, handled and committed at a crash", Setting: o.Name, Sources: []observation{o}}
	p.Story = []string{fmt.Sprintf("At the crash, the client has delivered %s, the application has handled %s, "+
		"and the group has committed %s.", records(delivered), records(handled), records(committed))}
	if c.Resumed {
		p.Story = append(p.Story, fmt.Sprintf("The group resumes, and gets %s.",
			records(func(f fate) bool { return f.After.Delivered > 0 })))
		if crashed(c, lost) != nil {
			p.Title = "A crash that loses records"
			p.Story = append(p.Story, "Committed but never handled: "+records(lost)+".")
		}
		if crashed(c, repeated) != nil {
			p.Title = "A crash that repeats records"
			p.Story = append(p.Story, "Handled more than once: "+records(repeated)+".")
		}
	}
	if counted {
		p.Story = append(p.Story, "Records are counted from 1, in the order of the topic.")
	}
	const gap = 3
	x := scale{0, float64(2 * len(c.Records)), gridLeft, gridRight} // in half columns
	p.Crash = &crashChart{Width: x.at(2) - gridLeft - gap, Resumed: c.Resumed}
	for i, record := range c.Records {
		column := fate{
			Fate: record, X: x.at(int64(2*i)) + gap/2.0, Middle: x.at(int64(2*i + 1)), Committed: record.Offset < c.Commit,
		}
		column.Outcome = strconv.Itoa(column.Times())
		if words := []string{"never", "once", "twice"}; len(c.Records) <= mostWorded && column.Times() < len(words) {
			column.Outcome = words[column.Times()]
		}
		p.Crash.Columns = append(p.Crash.Columns, column)
		p.Crash.Numbers = append(p.Crash.Numbers, label{column.Middle, strconv.Itoa(record.Value)})
	}
	p.Crash.Numbers = thin(p.Crash.Numbers)
	return p
}
