package tools

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func realPins(with ...Choice) Box {
	return Box{Files: os.DirFS("../../drivers"), With: with, Notify: func(string, ...any) {}}
}

// changed gives the lines of a file that a choice rewrites.
func changed(c Choice, file string) (lines []string) {
	before := realPins().file(file)
	for line := range strings.Lines(realPins(c).file(file)) {
		if !strings.Contains(before, line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func TestEveryPinFollowsItsChoice(t *testing.T) {
	for _, p := range Pins() {
		c := Choice{p, "1.2.345", "9.9-1.2"}
		assert.True(t, p.Range.Admits(realPins().Pinned(p)), p.pkg)
		assert.Equal(t, c.Version, realPins(c).Pinned(p), p.pkg)
		for _, f := range p.files {
			assert.NotEmpty(t, changed(c, f.name), f.name)
			assert.NotContains(t, realPins(c).file(f.name), ">"+pinnedIn(realPins().file(p.files[0].name), p.pkg)+"<")
		}
	}
}

func TestAChoiceChangesOnlyWhatGoesWithIt(t *testing.T) {
	choice := func(name, version string) Choice { return Choice{PinsNamed(name)[0], version, "4.0.1-2.0"} }
	assert.Equal(t, []string{"confluent-kafka==2.3.0"}, changed(choice("librdkafka", "2.3.0"), "python/requirements.txt"))
	assert.Equal(t, "pyspark==4.0.1\n", realPins(choice("spark", "4.0.1")).file("python/pyspark.txt"), "it picks its py4j")
	assert.Empty(t, changed(choice("spark", "4.0.1"), "spark3/pom.xml"))
	assert.Empty(t, changed(choice("kafka", "3.9.1"), "java/pom.xml"))
	assert.NotEmpty(t, changed(choice("java", "3.9.1"), "java43/pom.xml"))
	assert.Empty(t, changed(choice("java", "4.5.0"), "java43/pom.xml"), "it could not connect to Dekaf")
	assert.Contains(t, changed(choice("flink", "2.0.1"), "flink/pom.xml"), "<version>4.0.1-2.0</version>")
}

func TestChoose(t *testing.T) {
	t.Setenv("VERIFY_DOCS_CACHE", t.TempDir())
	var offline error
	listing := func(_ context.Context, pkg string) ([]string, error) {
		return strings.Fields(map[string]string{
			"org.apache.spark:spark-sql_2.13":        "3.5.1 4.0.0 4.1.0 5.0.0",
			"org.apache.spark:spark-sql_2.12":        "3.4.0 3.5.1 3.5.3",
			"org.apache.flink:flink-clients":         "2.0.0 2.0.1 2.1.0",
			"org.apache.flink:flink-connector-kafka": "1.17.2 4.0.1-2.0 4.0.0-2.0",
		}[pkg]), offline
	}
	choose := func(name, wanted string) string {
		pins := PinsNamed(name)
		for i := range pins {
			pins[i].from = listing
		}
		c, err := realPins().Choose(t.Context(), pins, wanted)
		if err != nil {
			return err.Error()
		}
		return strings.TrimSpace(c.Version + " " + c.connectorVersion)
	}
	assert.Equal(t, "4.1.0", choose("spark", "latest"), "steps say Spark 4")
	assert.Equal(t, "3.5.3", choose("spark", "3"))
	assert.Contains(t, choose("spark", "3.5.2"), "has no release 3.5.2 that can be installed here; try 3.5.1 or 3.5.3")
	assert.Contains(t, choose("spark", "3.4.0"), "only the releases 4 and 3.5")
	assert.Equal(t, "2.0.1 4.0.1-2.0", choose("flink", "latest"))
	assert.Contains(t, choose("flink", "2.1.0"), "flink-connector-kafka has no release for flink 2.1.0; try 2.0.1")

	offline = errors.New("no route")
	require.Equal(t, "3.5.1", choose("spark", "3.5.1"), "it was listed before")
	assert.Contains(t, choose("spark", "3.5"), "no route", "a newer one may be out")
}
