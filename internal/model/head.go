package model

// HeadFile says how a file that was checked differs on the head commit of its pull request. GitHub checks out the merge
// commit, and places annotations on the head commit.
type HeadFile struct {
	// Path is its name on the head commit, from the top of the repository.
	Path  string `json:"path"`
	Hunks []Hunk `json:"hunks,omitempty"` // in order
}

// Hunk is some lines of the checked file, and those that the head commit has in their place. Either may be empty.
type Hunk struct {
	Here  Lines `json:"here"`
	There Lines `json:"there"`
}

// Lines are those from Start up to End, which is not among them. They are counted from 1.
type Lines struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Line gives the number that a line has on the head commit. If it is not there, exact is false and the line is the
// nearest that is.
func (f HeadFile) Line(line int) (there int, exact bool) {
	shift := 0
	for _, h := range f.Hunks {
		if line < h.Here.Start {
			break
		}
		if line < h.Here.End {
			return max(1, min(h.There.Start+line-h.Here.Start, h.There.End-1)), false
		}
		shift = h.There.End - h.Here.End
	}
	return line + shift, true
}
