// Package versions compares the release numbers of brokers and clients, and reads the limits that a claim
// can put on them. It imports nothing else of this module.
package versions

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const dotted = `\d{1,9}(?:\.\d{1,9})*`

var (
	number = regexp.MustCompile(dotted)
	final  = regexp.MustCompile(`^` + dotted + `$`)
)

// parts gives the first dotted number in a text, such as 3, 9 and 1 for "v3.9.1-rc2".
func parts(text string) (numbers []int) {
	for part := range strings.FieldsFuncSeq(number.FindString(text), func(r rune) bool { return r == '.' }) {
		n, _ := strconv.Atoi(part)
		numbers = append(numbers, n)
	}
	return numbers
}

// Known reports whether a text has a number to compare.
func Known(text string) bool { return number.MatchString(text) }

// Compare orders a release against a bound, in as many parts as the bound has. So 3.9.1 equals 3.9.
func Compare(release, bound string) int {
	theirs := parts(bound)
	return slices.Compare(append(parts(release), make([]int, len(theirs))...)[:len(theirs)], theirs)
}

// Final gives the releases that are no previews, oldest first.
func Final(releases []string) []string {
	releases = slices.DeleteFunc(slices.Clone(releases), func(release string) bool { return !final.MatchString(release) })
	slices.SortFunc(releases, func(a, b string) int { return slices.Compare(parts(a), parts(b)) })
	return releases
}

// Latest asks for the newest release.
const Latest = "latest"

// Pick gives the release that a user means: that very one, the newest of a line such as 3.9, or the Latest.
// It gives "" if there is none.
func Pick(releases []string, wanted string) string {
	if wanted != Latest && slices.Contains(releases, wanted) {
		return wanted
	}
	for _, release := range slices.Backward(Final(releases)) {
		if wanted == Latest || strings.HasPrefix(release, wanted+".") {
			return release
		}
	}
	return ""
}

// Relation is how a Limit's releases stand to its bound.
type Relation string

// The relations. Within has no word: "kafka 3.9" is every release of that line.
const (
	Since   Relation = "since"
	Before  Relation = "before"
	Through Relation = "through"
	Within  Relation = ""
)

// Limit is some releases of a broker or client.
type Limit struct {
	Name     string
	Relation Relation
	Bound    string
}

var limit = regexp.MustCompile(`(?i)^(\S+) +(?:(since|before|through) +)?v?(` + dotted + `)$`)

// ParseLimit reads a text such as "kafka since 4.0", in any case.
func ParseLimit(text string) (Limit, error) {
	found := limit.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if found == nil {
		return Limit{}, errors.New("write a name, then since, before, through or nothing, then a release: kafka since 4.0")
	}
	return Limit{found[1], Relation(found[2]), found[3]}, nil
}

// Admits reports whether a release is among them.
func (l Limit) Admits(release string) bool {
	switch order := Compare(release, l.Bound); l.Relation {
	case Since:
		return order >= 0
	case Before:
		return order < 0
	case Through:
		return order <= 0
	default:
		return order == 0
	}
}

// String is what ParseLimit reads.
func (l Limit) String() string {
	return strings.Join(strings.Fields(l.Name+" "+string(l.Relation)+" "+l.Bound), " ")
}

// Meetable reports whether some release number is within all of some limits, whatever their names. A limit with no
// bound admits all. If any release is within all, the first such is 0 or one of their bounds.
func Meetable(limits ...Limit) bool {
	return slices.ContainsFunc(append(slices.Clip(limits), Limit{Bound: "0"}), func(first Limit) bool {
		return !slices.ContainsFunc(limits, func(l Limit) bool { return Known(l.Bound) && !l.Admits(first.Bound) })
	})
}
