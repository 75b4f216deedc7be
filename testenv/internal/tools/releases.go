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

// registry lists the releases of a package, through the tool that would download them and so with the user's settings.
type registry func(ctx context.Context, pkg string) ([]string, error)

// NoRelease says that the version that a user asked for does not exist, or is one that we cannot run.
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
	dir, err := entry{name: "pip", mustExist: "bin/python"}.ensure(ctx, func(dir string) error {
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
