package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/page"
	"verifydocs/internal/value"
)

var (
	clients  = []string{"librdkafka", "Java", "franz-go", "kcat", "Spark", "Spark 4", "Spark 3.5", "Kafka Streams", "DStream"}
	notation = regexp.MustCompile("\\{(\\w+):|\\}|`|(?s:.)")
)

// worded reads a notation in which {name:words} is a mark and backticks hold code.
func worded(written string) (w wording) {
	var code []page.Range
	var open []int
	inCode := false
	for _, part := range notation.FindAllStringSubmatch(written, -1) {
		switch at := len(w.text); {
		case part[1] != "":
			open, w.marks = append(open, len(w.marks)), append(w.marks, mark{page.Range{Start: at}, part[1:]})
		case part[0] == "}":
			w.marks[open[len(open)-1]].End, open = at, open[:len(open)-1]
		case part[0] == "`" && inCode:
			code[len(code)-1].End, inCode = at, false
		case part[0] == "`":
			code, inCode = append(code, page.Range{Start: at}), true
		default:
			w.text += part[0]
		}
	}
	w.values = value.Find(w.text, code, nil, clients)
	return w
}

func (w wording) listMarks() (listed []string) {
	for _, m := range w.marks {
		listed = append(listed, fmt.Sprintf("%s:%s@%d", m, w.at(m.Range), m.Start))
	}
	return listed
}

func follow(t require.TestingT, old, want wording) carried {
	now := wording{text: want.text, values: want.values}
	c, ok := carry(old, now, func(_, text string) bool { return text == "only new records" })
	require.True(t, ok)
	now.marks = c.marks
	assert.Equal(t, want.listMarks(), now.listMarks(), "%s\n%s", old.text, want.text)
	return c
}

func TestMarksFollowTheirWords(t *testing.T) {
	for _, c := range [][2]string{
		{"It waits {n:900} seconds.", "It waits {n:1200} seconds."},
		{"It waits {n:900} seconds.", "It then waits for about {n:1200} seconds."},
		{"It waits {n:900}ms.", "It waits {n:1200}ms."},
		{"It reads {a:10}-{b:20}.", "It reads {a:11}-{b:21}."},
		{"It {v:skip}s them.", "So it {v:skip}s them."},
		{"It starts at {r:the end}.", "It starts at {r:the beginning}."},
		{"It starts at {r:the end}.", "It starts at {r:the very end}."},
		{"It starts at {r:the end}.", "It starts at {r:the end} of the log."},
		{"It reads {r:nothing}.", "It reads {r:10-20}."},
		{"It reads {r:new records}.", "It reads {r:only new records}."},
		{"It reads {r:10-20} here.", "It reads {r:10-14, 16-20} here."},
		{"It {v:skips} old records.", "It {v:ignores} older records."},
		{"It {v:skips} old records.", "It {v:does not read} old records."},
		{"It {v:skips} old records.", "It quietly {v:skips} old records."},
		{"It reads {a:10-20} and then {b:21-30}.", "It reads {a:21-30} and then {b:31-40}."},
		{"{a:Java} skips, but {b:kcat} reads.", "{a:kcat} skips, but {b:Java} reads."},
		{"{c:Java} {v:skips} {r:10-20}.", "{c:Kafka Streams} {v:repeats} {r:nothing}."},
		{"On {c:Java}, it reads {n:5}.", "It reads {n:5} on {c:Java}."},
		{"With {p:`latest`}, a group on {c:Java} skips.", "A group on {c:Java} skips with {p:`latest`}."},
		{"Set `auto.offset.reset={p:earliest}`.", "Set `auto.offset.reset={p:latest}`."},
		{"Set {s:`a.b=true`} first.", "Set {s:`c.d=false`} first."},
		{"Use `TAIL({n:5})` here.", "Use `TAIL({n:25})` here."},
		{"Set {s:`a.b={v:true}`} first.", "Set {s:`a.b={v:false}`} first."},
		{"On {c:Java} and {c:kcat} it stops.", "On {c:DStream}s and {c:kcat} it stops."},
		{"On {c:DStream}s it stops.", "On {c:kcat} it stops."},
		{"On {c:Rust} and {c:kcat} it stops.", "On {c:Rust}, {c:Java} and {c:kcat} it stops."},
		{"{c:Spark} stops.", "{c:Spark 4} stops."},
		{"{c:Java} skips.", "{c:Java} and {c:kcat} skip."},
		{"{c:Java} and {c:kcat} skip.", "{c:Java}, {c:franz-go}, and {c:kcat} skip."},
		{"{c:Java} and {c:kcat} skip.", "{c:Java} and {c:Rust} skip."},
		{"{c:Java}, {c:franz-go} and {c:kcat} skip.", "{c:kcat} and {c:Java} skip."},
		{"{c:Java} and {c:kcat} skip.", "{c:kcat} skips."},
		{"It skips on {c:Java}.", "It skips on {c:Java} and then stops."},
		{"It skips on {c:Java}, and kcat reads.", "It skips on {c:Java} or {c:Spark 4}, and kcat reads."},
		{"| A | B | | {c:Java} | {r:the end} |", "| A | B | | {c:Java}, {c:kcat} | {r:its commit} |"},
		{"它等待{n:5}秒。", "它通常等待{n:6}秒。"},
	} {
		assert.Empty(t, follow(t, worded(c[0]), worded(c[1])).dropped)
	}
}

func TestAMarkWithNoWordsLeftIsDropped(t *testing.T) {
	c := follow(t, worded("It reads {n:5} on {c:Java} today."), worded("It reads {n:5} today."))
	assert.Equal(t, []mark{{page.Range{Start: 14, End: 18}, []string{"c"}}}, c.dropped)
	c = follow(t, worded("{c:Java} and {c:kcat} skip."), worded("{c:kcat} skips."))
	assert.Equal(t, []mark{{page.Range{End: 4}, []string{"c"}}}, c.unlisted)
}

func TestWhatIsMoreThanARewording(t *testing.T) {
	for _, c := range []struct{ old, now, lenient, strict string }{
		{"It waits {n:5} seconds.", "It waits {n:6} seconds!", "", ""},
		{"{c:Java} and {c:kcat} skip.", "{c:Java}, {c:Spark} and {c:kcat} skip.", "", ""},
		{"On {c:DStream}s it stops.", "On {c:kcat} it stops.", "", ""},
		{"Use LEGACY here.", "Use EXACT here.", `a value changed outside every mark: "LEGACY" became "EXACT"`, "="},
		{"It {v:skips} it.", "It {v:never reads} it.", "", ""},
		{"It waits here.", "It pauses here.", "", `a word changed outside every mark: "waits" became "pauses"`},
		{"It does not wait.", "It doesn't wait.", "", `a word changed outside every mark: "does not" became "doesn't"`},
		{"It waits 5 seconds.", "It waits 6 seconds.", `a value changed outside every mark: "5" became "6"`, "="},
		{"Wait five seconds.", "Wait six seconds.", `a value changed outside every mark: "five" became "six"`, "="},
		{"A five-byte id.", "A six-byte id.", `a value changed outside every mark: "five-byte" became "six-byte"`, "="},
		{"Wait {n:5} seconds.", "Wait {n:5} hours.", `a value changed outside every mark: "seconds" became "hours"`, "="},
		{"Ask for 2 now.", "Ask for -2 now.", `a value is added outside every mark: "-2"`, "="},
		{"Java waits.", "kcat waits.", `a value changed outside every mark: "Java" became "kcat"`, "="},
		{"Spark 4 waits.", "Spark waits.", `a value is removed outside every mark: "Spark 4"`, "="},
		{"Set `a.b={v:1}`.", "Set `a.c={v:1}`.", `a value changed outside every mark: "a.b=1" became "a.c=1"`, "="},
		{"Set latest now.", "Set `earliest` now.", `a value is added outside every mark: "earliest"`, "="},
		{"It reads {r:1-2}.", "It reads {r:1-2} and 5.", `a value is added outside every mark: "5"`, "="},
		{"It {v:skips} it.", "It never {v:skips} it.", `a negation is added outside every mark: "never"`, "="},
		{"It can't wait.", "It can wait.", `a negation is removed outside every mark: "can't"`, "="},
		{"It is safe.", "It is unsafe.", `a negation is added outside every mark: "unsafe"`, "="},
		{"All of them wait.", "Some of them wait.", `a quantifier changed outside every mark: "All" became "Some"`, "="},
		{"It waits.", "It usually waits.", `a quantifier is added outside every mark: "usually"`, "="},
		{
			"From 5 to 6.", "From 6 to 5.",
			`a value changed outside every mark: "5" became "6"; a value changed outside every mark: "6" became "5"`, "=",
		},
	} {
		old, now := worded(c.old), worded(c.now)
		changes := follow(t, old, now).changes
		assert.Equal(t, c.lenient, strings.Join(objections(old, now, changes, false), "; "), c.now)
		strict := strings.Replace(c.strict, "=", c.lenient, 1)
		assert.Equal(t, strict, strings.Join(objections(old, now, changes, true), "; "), c.now)
	}
}

// markedWords draws what a mark may hold: a value, a list of clients or other words.
func markedWords(t *rapid.T, name string, kind int) string {
	var items []string
	switch kind {
	case 0:
		items = []string{rapid.StringMatching(`[1-9]\d?(-[1-9]\d)?`).Draw(t, "number")}
	case 1:
		items = []string{"`" + rapid.StringMatching(`[a-c]\.[a-c](=[xy])?`).Draw(t, "code") + "`"}
	case 2:
		items = rapid.SliceOfNDistinct(rapid.SampledFrom(clients), 1, 4, rapid.ID).Draw(t, "clients")
	default:
		words := rapid.SampledFrom([]string{"skips", "the end", "the beginning", "does not read"})
		items = []string{words.Draw(t, "words")}
	}
	list := "{" + name + ":" + strings.Join(items, "}, {"+name+":") + "}"
	if last := strings.LastIndex(list, ", "); last >= 0 {
		list = list[:last] + " and" + list[last+1:]
	}
	return list
}

var filler = rapid.SliceOfN(rapid.SampledFrom([]string{"it", "then", "group", "at", "not", "every"}), 1, 3)

func TestMarksStayInTheirPlacesWhateverFillsThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var before, after string
		for i, kind := range rapid.SliceOfN(rapid.IntRange(0, 3), 1, 4).Draw(t, "kinds") {
			between, name := fmt.Sprintf(" w%c ", 'a'+i), fmt.Sprint("m", i)
			between += strings.Join(filler.Draw(t, "filler"), " ") + " "
			before, after = before+between+markedWords(t, name, kind), after+between+markedWords(t, name, kind)
		}
		old, now := worded(before+"."), worded(after+".")
		c := follow(t, old, now)
		require.Empty(t, c.dropped)
		require.Empty(t, objections(old, now, c.changes, true))
	})
}

func TestMarksSurviveAnyRewordingAroundThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var before, after string
		for i, kind := range rapid.SliceOfNDistinct(rapid.IntRange(0, 2), 1, 3, rapid.ID).Draw(t, "kinds") {
			marked := markedWords(t, fmt.Sprint("m", i), kind)
			before += strings.Join(filler.Draw(t, "old"), " ") + " " + marked + " "
			after += strings.Join(filler.Draw(t, "new"), " ") + " " + marked + " "
		}
		old, now := worded(before), worded(after)
		c := follow(t, old, now)
		require.Equal(t, before == after, len(objections(old, now, c.changes, true)) == 0)
	})
}

// Whatever the new text is, each mark is carried or reported, and no new negation escapes both marks and objections.
func TestNothingIsLostInSilence(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields("it not and , | 5 10-20 Java kcat `a=b` é 文 ."))
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(words, 1, 10).Draw(t, "old")
		for i := range parts {
			if name := rapid.SampledFrom([]string{"", "", "a", "b"}).Draw(t, "name"); name != "" {
				parts[i] = "{" + name + ":" + parts[i] + "}"
			}
		}
		old := worded(strings.Join(parts, " "))
		now := worded(strings.Join(rapid.SliceOfN(words, 0, 10).Draw(t, "new"), " "))
		c, ok := carry(old, now, func(string, string) bool { return false })
		require.True(t, ok)
		now.marks = c.marks

		count := func(marks []mark, name string) int {
			return len(slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return m.names[0] != name }))
		}
		for _, name := range []string{"a", "b"} {
			require.GreaterOrEqual(t, count(slices.Concat(c.marks, c.dropped, c.unlisted), name), count(old.marks, name))
		}
		for i, m := range c.marks {
			require.NotEmpty(t, strings.TrimSpace(now.at(m.Range)))
			require.True(t, i == 0 || c.marks[i-1].End <= m.Start, "marks overlap")
		}
		unmarked := func(w wording, word string) (n int) {
			for _, at := range w.find(wholeWord, page.Range{End: len(w.text)}) {
				if w.at(at) == word && !slices.ContainsFunc(w.marks, func(m mark) bool { return within(at, m.Range) }) {
					n++
				}
			}
			return n
		}
		for _, word := range []string{"not", "5", "Java"} {
			if unmarked(old, word) != unmarked(now, word) {
				require.NotEmpty(t, objections(old, now, c.changes, false), word)
			}
		}
	})
}
