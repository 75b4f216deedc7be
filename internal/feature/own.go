package feature

import (
	"slices"
	"strings"

	"verifydocs/internal/lists"
)

// Own is the steps that a repository defines, arranged so that a step is compared with few of them. Nil has none.
type Own struct {
	all Definitions
	// byWord has the index of each under the rarest word of its title, or under "" if all its words have a parameter.
	byWord map[string][]int
	// ofRule are those that only one Rule can use.
	ofRule Definitions
}

// NewOwn arranges the steps that all features define.
func NewOwn(all Definitions) *Own {
	words, uses := lists.Map(all, (*Definition).words), map[string]int{}
	for _, word := range slices.Concat(words...) {
		uses[word]++
	}
	own := &Own{all: all, byWord: map[string][]int{}}
	for i := range all {
		rarest := ""
		if len(words[i]) > 0 {
			rarest = slices.MinFunc(words[i], func(a, b string) int { return uses[a] - uses[b] })
		}
		own.byWord[rarest] = append(own.byWord[rarest], i)
	}
	return own
}

// words lists what stands between spaces in every use of the definition.
func (d *Definition) words() []string {
	words := strings.Fields(parameter.ReplaceAllString(d.Title, "<"))
	return slices.DeleteFunc(words, func(word string) bool { return strings.Contains(word, "<") })
}

// All lists the definitions, in the order given.
func (o *Own) All() Definitions {
	if o == nil {
		return nil
	}
	return slices.Concat(o.all, o.ofRule)
}

// with adds the definitions of one Rule.
func (o *Own) with(ofRule Definitions) *Own {
	if o == nil {
		return &Own{ofRule: ofRule}
	}
	return &Own{o.all, o.byWord, ofRule}
}

// sharingWords lists, in order, the only definitions that may match a text, or have the same pattern as a title.
func (o *Own) sharingWords(text string) (found Definitions) {
	if o == nil {
		return nil
	}
	indexes := slices.Clone(o.byWord[""])
	for word := range strings.FieldsSeq(text) {
		indexes = append(indexes, o.byWord[word]...)
	}
	slices.Sort(indexes)
	for _, i := range slices.Compact(indexes) {
		found = append(found, o.all[i])
	}
	return append(found, o.ofRule...)
}

func (o *Own) matching(text string) Definitions {
	return slices.DeleteFunc(o.sharingWords(text), func(d *Definition) bool { return !d.pattern.MatchString(text) })
}
