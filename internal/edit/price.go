package edit

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/value"
)

// The costs of putting a mark on other words than its own.
const (
	costOfMeant = 10 // they have a meaning for its name
	costOfLike  = 30 // they are a value of its kind
	costOfOther = 60
	// costOfGain is for each token that such other words have more. It is just below that of leaving it outside.
	costOfGain = costOfWord - 4
	// costOfNeighbour is for each of them that also stood outside the marks.
	costOfNeighbour = 5
)

var separator = regexp.MustCompile(`^(?:, |,? (?:and|or) )$`)

func isSeparator(text string) bool { return separator.MatchString(text) }

// price is the cost of an element's marks on some new tokens.
func (a *aligner) price(e *element, s stretch) int32 {
	price, _ := a.take(e, s)
	return price
}

// replacements gives the places of the marks that an element puts on some new tokens.
func (a *aligner) replacements(e *element, s stretch) []page.Range {
	_, places := a.take(e, s)
	return places
}

func (a *aligner) take(e *element, s stretch) (price int32, places []page.Range) {
	at := a.span(s)
	if a.now.cutsValue(at) && !a.old.cutsValue(e.Range) {
		return never, nil
	}
	if a.now.at(at) == a.old.at(e.Range) {
		for _, item := range e.items {
			shift := at.Start - e.Start
			places = append(places, page.Range{Start: item[0].Start + shift, End: item[0].End + shift})
		}
		return 0, places
	}
	price, places = a.priceOfItem(e, s), []page.Range{at}
	if items := a.split(s); len(items) > 1 && a.mayList(e) {
		if listed := a.priceOfList(e, items); listed <= price {
			price, places = listed, nil
			for _, item := range items {
				places = append(places, a.span(item))
			}
		}
	}
	return price, places
}

// kindOf gives the kind of the first of an element's marks that is on a value.
func (a *aligner) kindOf(e *element) (kind value.Kind, isValue bool) {
	for _, item := range e.items {
		if kind, isValue = a.old.kindOf(item[0].Range); isValue {
			break
		}
	}
	return kind, isValue
}

// mayList is true of a list, and of what may become one: a client, a code span, or words that have a meaning.
func (a *aligner) mayList(e *element) bool {
	kind, isValue := a.kindOf(e)
	listable := isValue && kind != value.Number || a.isMeant.forAny(e.names(), a.old.at(e.Range))
	return len(e.items) > 1 || len(e.items[0]) == 1 && listable
}

// split cuts tokens into the items of a list. It gives none if a separator opens or ends them.
func (a *aligner) split(s stretch) (items []stretch) {
	item := stretch{s.first, s.first}
	for j := s.first; j < s.end; j++ {
		if word := a.now.at(a.tokens[j]); word == "," || word == "and" || word == "or" {
			continue
		}
		if item.end < j {
			if item.empty() || !isSeparator(a.now.text[a.tokens[item.end-1].End:a.tokens[j].Start]) {
				return nil
			}
			items, item = append(items, item), stretch{first: j}
		}
		item.end = j + 1
	}
	if item.end < s.end {
		return nil
	}
	return append(items, item)
}

// priceOfList lets a list gain only what is like its items. Other words can only replace an item.
func (a *aligner) priceOfList(e *element, items []stretch) (price int32) {
	others, kept := 0, 0
	for _, item := range items {
		one := a.priceOfItem(e, item)
		switch {
		case one == never:
			return never
		case one >= costOfOther:
			others++
		case one == 0:
			kept++
		default:
			one = 1
		}
		price += one
	}
	if others > 0 && others+kept > len(e.items) {
		return never
	}
	return price + 1
}

// likeness is the cost of some words that are an old item, have a meaning or are a value of the same kind.
func (a *aligner) likeness(e *element, s stretch) int32 {
	at := a.span(s)
	text := a.now.at(at)
	kind, wasValue := a.kindOf(e)
	newKind, isValue := a.now.kindOf(at)
	switch {
	case slices.ContainsFunc(e.items, func(item []mark) bool { return a.old.at(item[0].Range) == text }):
		return 0
	case a.isMeant.forAny(e.names(), text):
		return costOfMeant
	case wasValue && isValue && kind == newKind:
		return costOfLike
	}
	return costOfOther
}

// cutsValue is true of words that have only part of a value, such as the 4 of Spark 4.
func (w wording) cutsValue(r page.Range) bool {
	return slices.ContainsFunc(w.values, func(v value.Value) bool {
		return overlaps(v.Range, r) && !within(v.Range, r)
	})
}

// priceOfItem is the cost of one mark on some tokens.
func (a *aligner) priceOfItem(e *element, s stretch) int32 {
	old, at := e.items[0][0].Range, a.span(s)
	price := a.likeness(e, s)
	if price < costOfOther {
		return price
	}
	// Words around the mark's own, or around its one new value, are outside it.
	kind, wasValue := a.kindOf(e)
	likes := 0
	for _, v := range a.now.values {
		if wasValue && v.Kind == kind && within(v.Range, at) {
			likes++
		}
	}
	endsClause := slices.ContainsFunc(a.tokens[s.first:s.end], func(token page.Range) bool {
		return strings.Contains("|.;:!?。", a.now.at(token)) && !strings.Contains(a.old.at(old), a.now.at(token))
	})
	for _, token := range a.tokens[s.first:s.end] {
		if a.unmarked[a.now.at(token)] {
			price += costOfNeighbour
		}
	}
	switch extra := int32(s.end - s.first - e.size/len(e.items)); {
	case likes == 1 || endsClause || a.holdsItem(e, s):
		return never
	case kind == value.Number && likes > 1 && len(a.split(s)) == likes: // as in 10-14, 16-20
		return costOfLike
	case extra > 0:
		return price + extra*costOfGain
	default:
		return price - extra
	}
}

// holdsItem reports whether some of the tokens are the words of one of the element's marks.
func (a *aligner) holdsItem(e *element, s stretch) bool {
	tokens, end := a.tokens[s.first:s.end], a.span(s).End
	for _, item := range e.items {
		text := a.old.at(item[0].Range)
		for _, token := range tokens {
			if strings.HasPrefix(a.now.text[token.Start:end], text) &&
				slices.ContainsFunc(tokens, func(last page.Range) bool { return last.End == token.Start+len(text) }) {
				return true
			}
		}
	}
	return false
}
