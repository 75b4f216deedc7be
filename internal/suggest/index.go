package suggest

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Index finds items by their terms, such as pages by their words. It is for searches that would otherwise compare
// each of many things with each of many others. Once it is filled, it is safe for concurrent use.
type Index[Term, Item comparable] struct {
	items  []Item
	having map[Term][]int32 // ascending indexes into items
}

// Add puts an item in the index.
func (x *Index[Term, Item]) Add(item Item, terms []Term) {
	if x.having == nil {
		x.having = map[Term][]int32{}
	}
	i := int32(len(x.items))
	x.items = append(x.items, item)
	for _, term := range terms {
		if known := x.having[term]; len(known) == 0 || known[len(known)-1] != i {
			x.having[term] = append(known, i)
		}
	}
}

// MayHaveAll lists the items that have the rarest of some terms, in the order added. With no terms, it lists them all.
func (x *Index[Term, Item]) MayHaveAll(terms []Term) []Item {
	if len(terms) == 0 {
		return slices.Clone(x.items)
	}
	return x.at(x.having[slices.MinFunc(terms, func(a, b Term) int { return len(x.having[a]) - len(x.having[b]) })])
}

// mostVotes is how many items a term may have and still be rare.
const mostVotes = 32

// Likeliest lists the few items, of those to keep, that share the most with some terms. They are in the order added.
// Rare terms decide, and common ones only fill the places that are left. So the cost does not grow with the index.
func (x *Index[Term, Item]) Likeliest(terms []Term, few int, keep func(Item) bool) []Item {
	var best []int32
	for _, common := range []bool{false, true} {
		if len(best) == few {
			break
		}
		for _, i := range x.ranked(terms, common) {
			if len(best) < few && !slices.Contains(best, i) && keep(x.items[i]) {
				best = append(best, i)
			}
		}
	}
	slices.Sort(best)
	return x.at(best)
}

// ranked lets either the rare terms or the common ones vote for their first items. A rarer term counts for more.
func (x *Index[Term, Item]) ranked(terms []Term, common bool) []int32 {
	votes := map[int32]float64{}
	for _, term := range terms {
		if having := x.having[term]; len(having) > 0 && common == (len(having) > mostVotes) {
			weight := math.Log1p(float64(len(x.items)) / float64(len(having)))
			for _, i := range having[:min(len(having), mostVotes)] {
				votes[i] += weight
			}
		}
	}
	byVotes := func(a, b int32) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b)) }
	return slices.SortedFunc(maps.Keys(votes), byVotes)
}

func (x *Index[Term, Item]) at(indexes []int32) (items []Item) {
	for _, i := range indexes {
		items = append(items, x.items[i])
	}
	return items
}
