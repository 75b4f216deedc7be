package lookup

import (
	"slices"
	"strings"

	"verifydocs/internal/lists"
)

// common are the words that errors of any kind have.
var common = strings.Fields(`# type a an the is are was has have be been not no of or and for to from at in out with error
	exception failed invalid unexpected unknown illegal found value field items offset timeout eof state malformed
	compatible supported null pointer class cast memory argument index runtime io data too some may all kafka broker
	connections down`)

func rare(words []string) []string {
	return lists.Filter(words, func(word string) bool { return !slices.Contains(common, word) })
}

func isName(text string) bool { return syntax.Name.FindString(text) == text }

// signsOf gives the signs of an error. The Rank of each is the number of its rare words.
//
// A message is known by a run of at least three in four of its words. A name needs all of its words, since
// IndexOutOfRange is not OffsetOutOfRange, and a short name must stand whole, since RetriableCommitFailedException is
// not CommitFailedException.
func signsOf(text string) (signs []Sign) {
	const fewest, enough, most = 3, 5, 8 // words in a run
	words := syntax.words(text)
	if len(words) == 0 {
		return nil
	}
	if isName(text) {
		telling := rare(words)
		isCode := len(words) > 1 || text[0] == '_' || text[0] <= '9'
		sign := Sign{Phrase: wholeName(text), Rank: len(telling), Good: len(telling) > 0 && isCode}
		if syntax.ErrorName.MatchString(text) {
			words = words[:len(words)-1]
		}
		if len(words) < fewest {
			return []Sign{sign}
		}
		inWords := sign
		inWords.Phrase = strings.Join(words, " ")
		return []Sign{sign, inWords}
	}
	shortest := min(len(words), max(fewest, (3*len(words)+3)/4), enough)
	for length := min(len(words), most); length >= shortest; length-- {
		for start := 0; start+length <= len(words); start++ {
			// A short part of a message, such as "unable to commit", says less than a short message does.
			run, whole := words[start:start+length], length == len(words)
			if rank := len(rare(run)); whole || rank > oneIf(length < enough) {
				good := rank > 0 && length > 1 && (whole || length > fewest)
				signs = append(signs, Sign{Phrase: strings.Join(run, " "), Rank: rank, Good: good})
			}
		}
	}
	return signs
}
