package tools

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/versions"
)

// Pin is a download whose release a run can choose. Choosing one rewrites the files that pin it, so
// drivers, examples and the cache all follow.
type Pin struct {
	// Names are the names, as in results, of the broker or the clients that it provides.
	Names []string
	// Range is the releases that our driver works with. The zero value admits all.
	Range versions.Limit

	from registry
	// pkg is its name in that registry. Maven's is GROUP:ARTIFACT.
	pkg string
	// files pin it. The first says which release is pinned.
	files []pinFile
	// connector is an artifact that is released apart, with the pin's MAJOR.MINOR at the end of its version.
	connector string
}

// pinFile is a pom.xml, or a list of pip or npm packages.
type pinFile struct {
	name string
	// pkg is set if the file pins the release under another name, such as pyspark. Its other lines are that package's
	// dependencies, so choosing another release drops them.
	pkg string
	// only limits the chosen releases that are written into the file. The zero value admits all.
	only versions.Limit
}

// Pins lists every pin.
func Pins() []Pin {
	line := func(bound string) versions.Limit { return versions.Limit{Bound: bound} }
	since := func(bound string) versions.Limit { return versions.Limit{Relation: versions.Since, Bound: bound} }
	in := func(name string) []pinFile { return []pinFile{{name: name}} }
	return []Pin{
		{Names: []string{"kafka"}, Range: since("3.3"), from: maven, pkg: "org.apache.kafka:kafka_2.13",
			files: in("kafka/pom.xml")},
		// The second file has the release that stands in on Dekaf for those that cannot connect to it.
		{Names: []string{"java"}, Range: since("2.0"), from: maven, pkg: "org.apache.kafka:kafka-clients",
			files: []pinFile{
				{name: "java/pom.xml"},
				{name: "java43/pom.xml", only: versions.Limit{Relation: versions.Through, Bound: "4.3"}},
			}},
		{Names: []string{"librdkafka", "avrodeserializer"}, from: wheels, pkg: "confluent-kafka",
			files: in("python/requirements.txt")},
		{Names: []string{"fastavro"}, from: pip, pkg: "fastavro", files: in("python/requirements.txt")},
		{Names: []string{"kafka-python"}, Range: since("2.1"), from: pip, pkg: "kafka-python",
			files: in("python/kafka-python.txt")},
		{Names: []string{"kafkajs"}, Range: since("2.0"), from: npmView, pkg: "kafkajs", files: in("node/kafkajs.txt")},
		{Names: []string{"spark", "spark-dstream"}, Range: line("4"), from: maven, pkg: "org.apache.spark:spark-sql_2.13",
			files: []pinFile{{name: "spark4/pom.xml"}, {name: "python/pyspark.txt", pkg: "pyspark"}}},
		{Names: []string{"spark"}, Range: line("3.5"), from: maven, pkg: "org.apache.spark:spark-sql_2.12",
			files: in("spark3/pom.xml")},
		{Names: []string{"flink"}, from: maven, pkg: "org.apache.flink:flink-clients", files: in("flink/pom.xml"),
			connector: "org.apache.flink:flink-connector-kafka"},
	}
}

// PinsNamed lists the pins of a broker or client, the newest first.
func PinsNamed(name string) []Pin {
	return slices.DeleteFunc(Pins(), func(p Pin) bool { return !slices.Contains(p.Names, name) })
}

// Choice is a release in place of a pinned one.
type Choice struct {
	Pin
	Version string
	// connectorVersion is the release of the pin's connector that goes with it.
	connectorVersion string
}

// String is the choice as --with takes it.
func (c Choice) String() string { return c.Names[0] + "=" + c.Version }

// pinnedAs matches the place where a file pins a package, and captures the text before the version, the version, and
// the character after it. artifacts and version are patterns, so that it can match all the artifacts of a Maven group.
func pinnedAs(pkg, artifacts, version string) *regexp.Regexp {
	if group, _, isJar := strings.Cut(pkg, ":"); isJar {
		return regexp.MustCompile(`(<groupId>` + regexp.QuoteMeta(group) + `</groupId>\s*<artifactId>` + artifacts +
			`</artifactId>\s*<version>)(` + version + `)(<)`)
	}
	return regexp.MustCompile(`(?m)(^` + regexp.QuoteMeta(pkg) + `(?:==|@))(` + version + `)(\s|$)`)
}

// pinnedIn gives the release of a package that a file's text pins.
func pinnedIn(text, pkg string) string {
	_, artifact, _ := strings.Cut(pkg, ":")
	return pinnedAs(pkg, regexp.QuoteMeta(artifact), `[^<\s]+`).FindStringSubmatch(text)[2]
}

// repin changes the release of a package, and of every artifact of its Maven group that is at the same release.
func repin(text, pkg, version string) string {
	return pinnedAs(pkg, `[^<]+`, regexp.QuoteMeta(pinnedIn(text, pkg))).ReplaceAllString(text, "${1}"+version+"${3}")
}

// apply gives a file's text with the chosen release.
func (c Choice) apply(name, text string) string {
	for _, f := range c.files {
		switch {
		case f.name != name || !f.only.Admits(c.Version):
		case f.pkg != "" && pinnedIn(text, f.pkg) != c.Version:
			return f.pkg + "==" + c.Version + "\n"
		case f.pkg != "":
		case c.connector != "":
			return repin(repin(text, c.connector, c.connectorVersion), c.pkg, c.Version)
		default:
			return repin(text, c.pkg, c.Version)
		}
	}
	return text
}

// Pinned is the release of a pin that this run uses.
func (b Box) Pinned(p Pin) string { return pinnedIn(b.file(p.files[0].name), p.pkg) }

// Chosen reports whether the run has chosen a release of the broker or client.
func (b Box) Chosen(name string) bool {
	return slices.ContainsFunc(b.With, func(c Choice) bool { return slices.Contains(c.Names, name) })
}

// ChosenForPip is the release that the run has chosen of a pip package, or "".
func (b Box) ChosenForPip(pkg string) string {
	for _, c := range b.With {
		if c.pkg == pkg || slices.ContainsFunc(c.files, func(f pinFile) bool { return f.pkg == pkg }) {
			return c.Version
		}
	}
	return ""
}
