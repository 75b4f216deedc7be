package tie

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var clients = []string{"Java", "spark", "Spark 4", "DStream", "franz-go"}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"It reads 10-20, 25–30 and 7.":          "10-20|25–30|7",
		"From -1 (−2) to 1,000.5, a 5-day wait": "-1|−2|1,000.5|5",
		`{"0":-2} or [-1], a=-3`:                "0|-2|-1|-3",
		"On 1582-10-14 at 10:30, in v2.14.1":    "1582-10-14|10:30|v2.14.1",
		"After 10ms, 80% of the 5th":            "10|80|5",
		"Not S3, UTF-8, int64 or JavaScript":    "",
		"Spark 4, Spark 4.1 and Spark DStreams": "Spark 4|Spark|4.1|Spark|DStream",
		"See SPARK-31404 on Spark-3.5":          "Spark",
		"Java's and Franz-go's":                 "Java|Franz-go",
		"等待5秒的Java":                             "5|Java",
	} {
		var got []string
		for _, v := range Values(text, nil, nil, clients) {
			got = append(got, v.Text)
		}
		assert.Equal(t, want, strings.Join(got, "|"), text)
	}
}

func TestValuesAreInOrderAndApart(t *testing.T) {
	pieces := rapid.SampledFrom([]string{" ", "-", "−", ".", ",", "1", "٣", "v", "é", "Spark", " 4", "s", "文", "_"})
	rapid.Check(t, func(t *rapid.T) {
		text, end := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), ""), 0
		for _, v := range Values(text, nil, nil, clients) {
			require.GreaterOrEqual(t, v.Start, end)
			require.Equal(t, text[v.Start:v.End], v.Text)
			end = v.End
		}
	})
}
