package answer_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/answer"
	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/docs"
	"verifydocs/internal/diagnose"
	"verifydocs/internal/testkit"
)

// heldBack has a key behind an open transaction in its last partition.
func heldBack(partitions int) *diagnose.Seen {
	now := time.Date(2026, 12, 30, 9, 26, 0, 0, time.UTC)
	s := &diagnose.Seen{
		Topic: "orders", Group: "billing", Size: partitions,
		Settings: &diagnose.Settings{Values: []string{
			"cleanup.policy=delete", "retention.ms=604800000", "retention.bytes=-1", "delete.retention.ms=86400000",
			"message.timestamp.type=CreateTime", "max.message.bytes=1048588",
		}},
		Unchecked: []diagnose.Unchecked{{What: "the registry", Why: "give -r"}},
		Search: &diagnose.Search{Key: "10043", Total: 1, Matches: []diagnose.Match{
			{Partition: int32(partitions - 1), Offset: 731, Key: "10043", Time: now.Add(-718 * time.Second)},
		}},
	}
	at := diagnose.Snapshot{Time: now, Group: diagnose.Group{State: diagnose.Stable, Assignor: "range"}}
	member := diagnose.Member{ClientID: "billing-1", Host: "/10.0.4.17"}
	for id := range int32(partitions) {
		at.Partitions = append(at.Partitions, diagnose.Partition{ID: id, Commit: 688, Stable: 688, Latest: 688, EpochEnd: -1})
		s.Logs, member.Partitions = append(
			s.Logs,
			diagnose.Log{Records: 688, Whole: true, Ended: true},
		), append(
			member.Partitions,
			id,
		)
	}
	held := &at.Partitions[partitions-1]
	held.Commit, held.Stable, held.Latest = 702, 702, 740
	held.Transaction = &diagnose.Transaction{ID: "checkout-7", Began: now.Add(-14 * time.Minute), Timeout: 15 * time.Minute}
	s.Logs[partitions-1].Records, s.Logs[partitions-1].Waiting = 740, &diagnose.Record{Offset: 702}
	at.Group.Members = []diagnose.Member{member}
	later := at
	later.Time = now.Add(diagnose.Watch)
	s.Snapshots = []diagnose.Snapshot{at, later}
	return s
}

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(testkit.Root, name))
	require.NoError(t, err)
	return string(text)
}

func TestTheDocsShowWhatIsPrinted(t *testing.T) {
	const call = "$ verify-docs diagnose -b kafka:9092 -t orders -g billing -k 10043\n"
	text := answer.Answer{Seen: heldBack(2)}.Text()
	assert.Contains(t, read(t, "docs/guide/missing-records.md"), call+text+"```")
	start, _, _ := strings.Cut(text, "\n\nnote")
	assert.Contains(t, read(t, "README.md"), call+start+"\n")
	assert.Contains(t, read(t, "docs/diagnose.md"), call+start+"\n```")

	const pasted = "KafkaJSNotImplemented: Snappy compression not implemented"
	assert.Contains(t, read(t, "docs/diagnose.md"), pasted+"'\n"+answer.Answer{Error: answer.LookUp(guide(), pasted)}.Text())
}

func TestTheGuideListsEachFindingAndHasEachSection(t *testing.T) {
	page, err := fs.ReadFile(docs.FS, "guide/missing-records.md")
	require.NoError(t, err)
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|").FindAllSubmatch(page, -1) {
		listed = append(listed, string(row[1]))
	}
	assert.ElementsMatch(t, diagnose.IDs(), listed)

	sections := map[string]bool{}
	for _, claim := range guide().Anchors {
		sections[claim.Page+"#"+claim.Section] = true
	}
	files, _ := filepath.Glob(filepath.Join(testkit.Root, "internal/diagnose/*.go"))
	linked := 0
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		code, _ := os.ReadFile(file)
		for _, link := range regexp.MustCompile(`"([a-z-]+\.md[^"]*)"`).FindAllSubmatch(code, -1) {
			assert.True(t, sections["guide/"+string(link[1])], "%s has no claim", link[1])
			linked++
		}
	}
	assert.GreaterOrEqual(t, linked, len(listed))
}

func TestTextFromTheClusterStaysText(t *testing.T) {
	const hostile = "x\x1b[2J\r\n::error::boom\u202e\xff\nproblem  fake"
	s := heldBack(2)
	s.Group, s.Search.Key, s.Search.Matches[0].Key = hostile, hostile, hostile+`"`
	last := s.Last()
	last.Partitions[1].Transaction.ID, last.Group.Members[0].ClientID, last.Group.Members[0].Host = hostile, hostile, hostile
	text := report.Plain(answer.Answer{Seen: s}.Text())
	assert.NotRegexp(t, "[\x1b\r\u202e]", text)
	assert.NotRegexp(t, `(?m)^(\s*::|problem  fake)`, text)
	assert.True(t, json.Valid(answer.Answer{Seen: s}.JSON()))
}

func TestALargeTopicGetsAShortAnswerAndFullJSON(t *testing.T) {
	s := heldBack(1000)
	for i := range 999 {
		s.Last().Partitions[i].Earliest = int64(690 + i)
	}
	a := answer.Answer{Seen: s}
	assert.Less(t, strings.Count(a.Text(), "\n"), 60)
	assert.Contains(t, a.Text(), "commit-below-earliest, in partitions 0-998")
	var stored struct{ Findings, Partitions []any }
	require.NoError(t, json.Unmarshal(a.JSON(), &stored))
	assert.Len(t, stored.Findings, 999+2)
	assert.Len(t, stored.Partitions, 1000)
}

func TestALeadIsPrintedOnceForAllPartitions(t *testing.T) {
	s := heldBack(3)
	s.Search.Matches, s.Search.Total = []diagnose.Match{{Partition: 0, Key: "10043"}, {Partition: 1, Key: "10043"}}, 2
	a := answer.Answer{Seen: s}
	assert.Equal(t, 1, strings.Count(a.Text(), "\n         - Spring's default error handler"))
	assert.Contains(t, string(a.JSON()), `"link": "guide/spring.md#a-message-is-lost-after-the-listener-throws"`)
}
