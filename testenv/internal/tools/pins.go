package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/proc"
)

// Pin is a download whose release a run can choose. Choosing one rewrites the files that pin it, so
// drivers, examples and the cache all follow.
type Pin struct {
	// Names are those that results give to what it brings.
	Names []string
	// Range is the releases that our driver is for. The zero value is all.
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
	// pkg stands for the pin's, if it is set. The file then lists that package alone, with what it depends on.
	pkg string
	// only is the releases that the file follows, if not all.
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

// pinnedAs matches the place where a file pins a package: what stands before its version, and the version.
// For an artifact, it is given patterns for the artifact and version, so that it can match a whole group.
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

// repin changes the release of a package, and of the artifacts of its group that have the same.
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

// registry lists the releases of a package, through the tool that would download them and so with the user's settings.
type registry func(ctx context.Context, pkg string) ([]string, error)

// NoRelease says that a version was asked for that cannot be had anywhere.
type NoRelease struct{ Reason string }

func (n *NoRelease) Error() string { return n.Reason }

// Choose finds the release that a user means among some pins of one name. Its error is a *NoRelease if there is none.
// The registry is not asked about a whole version that it has listed before.
func (b Box) Choose(ctx context.Context, pins []Pin, wanted string) (Choice, error) {
	i := slices.IndexFunc(pins, func(p Pin) bool {
		return wanted == versions.Latest || p.Range.Admits(wanted) || strings.HasPrefix(p.Range.Bound, wanted+".")
	})
	if i < 0 {
		var ranges []string
		for _, p := range pins {
			ranges = append(ranges, p.Range.String())
		}
		return Choice{}, &NoRelease{"our driver runs only the releases " + strings.Join(ranges, " and ")}
	}
	if c, err := pins[i].choose(wanted, remembered); err == nil && c.Version == wanted {
		return c, nil
	}
	b.Notify("looking up the releases of %s", pins[i].Names[0])
	return pins[i].choose(wanted, func(pkg string) ([]string, error) {
		releases, err := pins[i].from(ctx, pkg)
		if err != nil {
			return nil, fmt.Errorf("cannot list the releases of %s: %w", pkg, err)
		}
		return releases, remember(ctx, pkg, releases)
	})
}

func (p Pin) choose(wanted string, list func(pkg string) ([]string, error)) (Choice, error) {
	releases, err := list(p.pkg)
	var connectors []string
	if err == nil && p.connector != "" {
		connectors, err = list(p.connector)
	}
	if err != nil {
		return Choice{}, err
	}
	usable := slices.DeleteFunc(slices.Clone(releases), func(release string) bool {
		return !p.Range.Admits(release) || p.connector != "" && connectorFor(release, connectors) == ""
	})
	if version := versions.Pick(usable, wanted); version != "" {
		return Choice{p, version, connectorFor(version, connectors)}, nil
	}
	reason := fmt.Sprintf("%s has no release %s that can be installed here", p.pkg, wanted)
	if versions.Pick(releases, wanted) != "" && p.connector != "" {
		reason = fmt.Sprintf("%s has no release for %s %s", p.connector, p.Names[0], wanted)
	}
	return Choice{}, &NoRelease{reason + nearest(versions.Final(usable), wanted)}
}

// connectorFor gives the newest connector, such as 5.0.0-2.2, for a release, such as 2.2.1.
func connectorFor(release string, connectors []string) string {
	suffix := "-" + strings.Join(strings.SplitN(release+"..", ".", 3)[:2], ".")
	var own []string
	for _, connector := range connectors {
		if version, fits := strings.CutSuffix(connector, suffix); fits {
			own = append(own, version)
		}
	}
	if newest := versions.Pick(own, versions.Latest); newest != "" {
		return newest + suffix
	}
	return ""
}

// nearest names the sorted releases on either side of a version that is not among them.
func nearest(releases []string, wanted string) string {
	at, _ := slices.BinarySearchFunc(releases, wanted, versions.Compare)
	if near := releases[max(at-1, 0):min(at+1, len(releases))]; len(near) > 0 {
		return "; try " + strings.Join(near, " or ")
	}
	return ""
}

// listFile holds the releases of a package, as its registry last listed them.
func listFile(pkg string) string { return entry{name: "releases", inputs: []string{pkg}}.dir() }

func remembered(pkg string) ([]string, error) {
	list, err := os.ReadFile(listFile(pkg))
	return strings.Fields(string(list)), err
}

// remember replaces the list whole, since another run may be reading it.
func remember(ctx context.Context, pkg string, releases []string) error {
	return locked(ctx, listFile(pkg)+".lock", func() error {
		return renameio.WriteFile(listFile(pkg), []byte(strings.Join(releases, "\n")), 0o644)
	})
}

var listedVersion = regexp.MustCompile(`<version>([\w.-]+)</version>`)

// maven has Maven look for the newest release, which makes it store each repository's list of them.
func maven(ctx context.Context, pkg string) (releases []string, err error) {
	if err := Require(ctx, JDK, Maven); err != nil {
		return nil, err
	}
	repository := inCache(repositories, "releases")
	err = locked(ctx, repository+".lock", func() error {
		err := mvn(ctx, inCache(), repository, "get", "-Dtransitive=false", "-Dartifact="+pkg+":RELEASE:pom")
		if err != nil {
			return err
		}
		group, artifact, _ := strings.Cut(pkg, ":")
		lists := path.Join(strings.ReplaceAll(group, ".", "/"), artifact, "maven-metadata-*.xml")
		for _, name := range glob(repository, lists) {
			list, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			for _, found := range listedVersion.FindAllSubmatch(list, -1) {
				releases = append(releases, string(found[1]))
			}
		}
		return nil
	})
	return releases, err
}

func pip(ctx context.Context, pkg string) ([]string, error) { return pipIndex(ctx, pkg) }

// wheels leaves out the releases that pip would compile, against whatever library the system has.
func wheels(ctx context.Context, pkg string) ([]string, error) {
	return pipIndex(ctx, "--only-binary=:all:", pkg)
}

var availableVersions = regexp.MustCompile(`(?m)^Available versions: (.+)$`)

func pipIndex(ctx context.Context, args ...string) ([]string, error) {
	dir, err := entry{name: "pip", proof: "bin/python"}.ensure(ctx, func(dir string) error {
		return Venv(dir).create(ctx, "")
	})
	if err != nil {
		return nil, err
	}
	cmd := pipSettings.command(Venv(dir).Python(),
		"-m", "pip", "index", "versions", "--no-input", "--disable-pip-version-check")
	cmd.Args, cmd.Dir = append(cmd.Args, args...), dir
	out, err := proc.Run(ctx, "pip", cmd)
	if found := availableVersions.FindStringSubmatch(out); found != nil && err == nil {
		return strings.Split(strings.TrimSpace(found[1]), ", "), nil
	}
	return nil, errors.Join(err, errors.New("pip listed none"))
}

func npmView(ctx context.Context, pkg string) (releases []string, err error) {
	if err := Require(ctx, Node, Npm); err != nil {
		return nil, err
	}
	view := Npm.Command("view", "--json", "--no-update-notifier", "--loglevel=error", pkg, "versions")
	out, err := proc.Run(ctx, "npm", view)
	if err != nil {
		return nil, err
	}
	return releases, json.Unmarshal([]byte(out), &releases)
}
