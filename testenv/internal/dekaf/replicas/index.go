package replicas

import (
	"cmp"
	"slices"
	"time"
)

// A Range is the journal bytes from From up to, but excluding, To.
type Range struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// Empty reports whether the range holds no byte.
func (r Range) Empty() bool { return r.From >= r.To }

// A Fragment is a stretch of a journal.
type Fragment struct {
	Begin, End int64
	// Persisted is when it reached storage. It is zero for a replica's own copy, even if storage has it too.
	Persisted time.Time
}

func (f Fragment) local() bool { return f.Persisted.IsZero() }

// An Index is what one replica knows of a journal: what it last saw in storage, and what was written since it joined.
type Index struct {
	// Listed is false until the replica's first listing of storage. A lookup of its fragments waits for that.
	Listed    bool
	fragments []Fragment // in order, perhaps with holes between them
	storage   []Fragment // what storage holds now
}

// Head is the end of the last fragment that the replica knows, or 0 if it knows none.
func (x Index) Head() int64 {
	if len(x.fragments) == 0 {
		return 0
	}
	return x.fragments[len(x.fragments)-1].End
}

// Since finds the first fragment that was persisted in or after a Unix second, or that is the replica's own copy.
func (x Index) Since(second int64) (f Fragment, found bool) {
	for _, f := range x.fragments {
		if f.local() || f.Persisted.Unix() >= second {
			return f, true
		}
	}
	return Fragment{}, false
}

// Read returns the bytes that a read at an offset gets before it has to wait. Below a first fragment that is in
// storage, it starts at that fragment. It skips no other hole.
//
// It fails on reaching a fragment that has expired since the replica listed it.
func (x Index) Read(offset int64) (got Range, fails bool) {
	if len(x.fragments) > 0 && !x.fragments[0].local() {
		offset = max(offset, x.fragments[0].Begin)
	}
	got = Range{offset, offset}
	for _, f := range x.fragments {
		if f.Begin <= got.To && got.To < f.End {
			if !f.local() && !holds(x.storage, f) {
				return got, true
			}
			got.To = f.End
		}
	}
	return got, false
}

// Unknown returns the first stretch of a range that the replica does not know.
func (x Index) Unknown(within Range) Range {
	for _, f := range x.fragments {
		if f.Begin > within.From {
			return Range{within.From, f.Begin}
		}
		within.From = max(within.From, f.End)
	}
	return within
}

// after returns the index after a listing: what is in storage, and the replica's own copies of what is not.
func (x Index) after(storage []Fragment) Index {
	listed := Index{Listed: true, fragments: storage}
	for _, f := range x.fragments {
		if f.local() && !holds(storage, f) {
			listed.fragments = append(slices.Clip(listed.fragments), f)
			slices.SortFunc(listed.fragments, byBegin)
		}
	}
	return listed
}

func holds(storage []Fragment, f Fragment) bool {
	_, found := slices.BinarySearchFunc(storage, f, byBegin)
	return found
}

func byBegin(a, b Fragment) int { return cmp.Compare(a.Begin, b.Begin) }
