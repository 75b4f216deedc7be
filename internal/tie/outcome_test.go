package tie

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func outcomesOf(text string) string {
	var found []string
	for _, o := range Outcomes(text, Values(text, nil, nil, clients)) {
		said := strings.TrimSpace(string(o.Verb) + " " + text[o.Object.Start:o.Object.End])
		if o.Negated {
			said = "not " + said
		}
		found = append(found, said)
	}
	return strings.Join(found, "; ")
}

func TestOutcomes(t *testing.T) {
	for text, want := range map[string]string{
		"It skips what is waiting, and reads 21-30.":          "skips; reads 21-30",
		"Java starts a new group at the end":                  "starts at the end",
		"Starting from the beginning is slow":                 "starts at the beginning",
		"It starts again, at the end":                         "",
		"It resumed at 15, and 3-5 are lost":                  "resumes 15; loses 3-5",
		"It resumes from the beginning, and rarely waits":     "starts at the beginning; not waits",
		"A record whose handler failed is lost":               "loses",
		"It begins at the latest offset, instead of skipping": "starts at the end; not skips",
		"It avoids repeating them, and loses zero records":    "not repeats; not loses",
		"It reads 5 records":                                  "reads",
		"It does not repeat, and never fails":                 "not repeats; not fails",
		"It doesn’t wait":                                     "not waits",
		"It loses and repeats nothing":                        "not loses; not repeats",
		"It does not lose or repeat records":                  "not loses; not repeats",
		"Nothing is lost, and no old record is skipped":       "not loses; not skips",
		"It reads nothing but the last":                       "reads",
		"With no commit it skips":                             "skips",
		"A read of the lost records":                          "",
		"A consumer that has read it waits":                   "waits",
		"It names the next offset to read":                    "",
		"It skips what the other one read, and then fails":    "skips; fails",
		"It skips all that the other has read":                "skips",
		"What is published is lost":                           "loses",
		"read_committed and fail-fast":                        "",
	} {
		assert.Equal(t, want, outcomesOf(text), text)
	}
}

func TestANegationFlipsAnyOutcome(t *testing.T) {
	subjects := rapid.SampledFrom([]string{"It", "Java", "A new group", "After a crash, the consumer", "So franz-go"})
	verbs := rapid.SampledFrom([]string{"read", "skip", "lose", "repeat", "wait", "fail", "resume", "start at the end"})
	nots := rapid.SampledFrom([]string{"does not", "will never", "cannot", "won't", "can no longer", "did not always"})
	rests := rapid.SampledFrom([]string{".", " at once.", ", whatever the policy says.", " under Spark 4"})
	rapid.Check(t, func(t *rapid.T) {
		subject, verb, rest := subjects.Draw(t, "subject"), verbs.Draw(t, "verb"), rests.Draw(t, "rest")
		plain := outcomesOf(subject + " will " + verb + rest)
		require.NotEmpty(t, plain)
		require.Equal(t, "not "+plain, outcomesOf(subject+" "+nots.Draw(t, "not")+" "+verb+rest))
	})
}

func TestOutcomesLieWithinAnyText(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields("starts at from the end reads lost not no nothing or and , what to that 1-2 are é"))
	rapid.Check(t, func(t *rapid.T) {
		text, end := strings.Join(rapid.SliceOf(words).Draw(t, "text"), " "), 0
		for _, o := range Outcomes(text, Values(text, nil, nil, clients)) {
			require.True(t, end <= o.Start && o.Words.Start <= o.Start && o.End <= o.Words.End && o.Words.End <= len(text))
			end = o.End
		}
	})
}
