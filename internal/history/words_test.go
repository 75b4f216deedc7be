package history

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestAnErrorIsMatchedOnWholeWords(t *testing.T) {
	for _, c := range []struct{ said, whole, part string }{
		{"KafkaError{code=INCONSISTENT_GROUP_PROTOCOL,val=23}", "INCONSISTENT_GROUP_PROTOCOL", "CONSISTENT_GROUP_PROTOCOL"},
		{"UNKNOWN_TOPIC_OR_PARTITION: no such topic", "no such topic", "UNKNOWN_TOPIC"},
		{"offset was changed from 1144 to 572.", "from 1144 to 572", "to 57"},
		{"org.apache.kafka.OffsetOutOfRangeException: 5", "OffsetOutOfRangeException", "OffsetOutOfRange"},
		{"a non-retriable error", "non-retriable", "retriable error"},
		{"it can't commit", "can't", "it can"},
		{"needs 4.3.1 or later", "4.3.1", "3.1"},
		{"ungültig (x)", "(x)", "gültig"},
		{"invalid, not valid", "valid", "alid"},
	} {
		consumer, producer := by("a", alone, Error{Kind: Own, Text: c.said}), by("p", Reported{1, c.said})
		for text, want := range map[string]bool{c.whole: true, c.part: false} {
			_, fails := consumer.FailsWith("a", text)
			_, deliveriesFail := producer.DeliveriesFail("p", text)
			assert.Equal(t, []bool{want, want}, []bool{fails, deliveriesFail}, "%q in %q", text, c.said)
		}
	}
}

func TestAnyRunOfWordsIsFoundAndNoOther(t *testing.T) {
	words := rapid.SliceOfN(rapid.StringMatching(`[abé_1]{1,2}`), 1, 6)
	rapid.Check(t, func(t *rapid.T) {
		text, phrase := strings.Join(words.Draw(t, "text"), " "), strings.Join(words.Draw(t, "phrase"), " ")
		assert.Equal(t, strings.Contains(" "+text+" ", " "+phrase+" "), HasWords(text, phrase))
	})
}
