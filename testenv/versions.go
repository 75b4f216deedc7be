package testenv

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/suggest"
	"verifydocs/internal/versions"
	"verifydocs/testenv/blame"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// Choice is a release in place of a pinned one, for Options.With.
type Choice = tools.Choice

// kafkaName is the broker's name in a choice or a limit.
const kafkaName = "kafka"

// Choosable lists the names that Choose takes.
func Choosable() (names []string) {
	for _, p := range tools.Pins() {
		names = append(names, p.Names...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// wish is one value of --with.
type wish struct {
	pins    []tools.Pin
	version string
	text    string
}

var versionShape = regexp.MustCompile(`^(latest|\d[\w.-]{0,39})$`)

func parseWish(text string) (wish, error) {
	name, version, _ := strings.Cut(strings.ToLower(text), "=")
	name, version = strings.TrimSpace(name), strings.TrimSpace(version)
	w := wish{tools.PinsNamed(name), version, text}
	i := slices.IndexFunc(client.All(), func(c Client) bool { return c.Is(name) })
	switch {
	case len(w.pins) > 0 && versionShape.MatchString(version):
		return w, nil
	case len(w.pins) > 0:
		return w, fmt.Errorf("write %s=VERSION, with a release such as 3.9.1, a line such as 3.9, or latest", name)
	case client.Kcat.Is(name):
		return w, errors.New("kcat comes from the system, so install the one that you want; " +
			"--with librdkafka=VERSION chooses the library that it loads")
	case i >= 0 && len(tools.PinsNamed(client.All()[i].Name)) == 0:
		return w, fmt.Errorf("%s is compiled into verify-docs; to run another release, change go.mod and build again", name)
	case i >= 0:
		return w, fmt.Errorf("name it as results do: %s", client.All()[i].Name)
	}
	reason := fmt.Sprintf("unknown name %q: use %s", name, strings.Join(Choosable(), ", "))
	if hint := suggest.DidYouMean(suggest.Misspelt(name, Choosable())); hint != "" {
		reason += "; " + hint
	}
	return w, errors.New(reason)
}

// parseWishes reads values of --with. A bare "latest" is for every pin that no other value names.
func parseWishes(texts []string, o Options) (wishes []wish, err error) {
	named := map[string]bool{kafkaName: !o.ChoosesKafka()}
	for _, text := range texts {
		if text == versions.Latest {
			continue
		}
		w, err := parseWish(text)
		if err == nil && w.pins[0].Names[0] == kafkaName && !o.ChoosesKafka() {
			err = errors.New("it needs --kafka local; in a container, --kafka-image chooses the release")
		}
		if err != nil {
			return nil, fmt.Errorf("--with %s: %w", text, err)
		}
		wishes, named[w.pins[0].Names[0]] = append(wishes, w), true
	}
	for _, p := range tools.Pins() {
		if slices.Contains(texts, versions.Latest) && !named[p.Names[0]] {
			wishes = append(wishes, wish{[]tools.Pin{p}, versions.Latest, p.Names[0] + "=" + versions.Latest})
		}
	}
	return wishes, nil
}

// ValidateWith reports what Choose would refuse before it asks any registry.
func ValidateWith(texts []string, o Options) error {
	_, err := parseWishes(texts, o)
	return err
}

// Choose finds the releases that values of --with mean, each NAME=VERSION or latest, and gives them in order of name.
// Its error is an *Unavailable if a registry could not be asked.
func Choose(ctx context.Context, texts []string, o Options) (chosen []Choice, err error) {
	wishes, err := parseWishes(texts, o)
	if err != nil {
		return nil, err
	}
	box := New(o).host.Box
	for _, w := range wishes {
		c, err := box.Choose(ctx, w.pins, w.version)
		if _, none := errors.AsType[*tools.NoRelease](err); err != nil && !none {
			err = host.AsUnavailable(err)
		}
		if err != nil {
			return nil, fmt.Errorf("--with %s: %w", w.text, err)
		}
		switch i := slices.IndexFunc(chosen, func(o Choice) bool { return o.Names[0] == c.Names[0] && o.Range == c.Range }); {
		case i < 0:
			chosen = append(chosen, c)
		case chosen[i].Version != c.Version:
			return nil, fmt.Errorf("--with has both %s and %s: make a run for each, and merge them with report", chosen[i], c)
		}
	}
	slices.SortFunc(chosen, func(a, b Choice) int { return strings.Compare(a.String(), b.String()) })
	return chosen, nil
}

// OutOfRange says that a scenario is not about the releases that this run has.
type OutOfRange = blame.OutOfRange

// Runs reports whether a scenario runs the broker or client that a limit names.
func (n Needs) Runs(name string) bool {
	named := func(client string) bool { return strings.EqualFold(client, name) }
	return name == kafkaName && n.Kafka || slices.ContainsFunc(n.ClientNames(), named) ||
		name == client.Librdkafka.Name && n.Uses(client.Kcat.Name)
}

// release is a broker or client that a scenario has, at a version.
type release struct{ name, version string }

// inLabel finds both releases in a label such as "kcat 1.7.1 (librdkafka 2.16.0)".
var inLabel = regexp.MustCompile(`(?:^|\()(\S+) (\d[^\s)]*)`)

// releases lists what the open session runs on, as far as its versions are known.
// The embedded broker stands for the pinned Kafka.
func (s *Session) releases(e *Env, needs Needs) (all []release) {
	if needs.Kafka && s.scene.Kafka.Name == broker.Embedded {
		all = append(all, release{kafkaName, e.host.Pinned(tools.PinsNamed(kafkaName)[0])})
	} else if needs.Kafka && versions.Known(s.scene.Kafka.Release()) {
		all = append(all, release{kafkaName, s.scene.Kafka.Release()})
	}
	labels := slices.Clone(s.scene.Versions)
	for _, c := range needs.releases() {
		labels = append(labels, c.Name+" "+s.scene.Drivers[c.Word].Version(c.Name))
	}
	for _, label := range labels {
		for _, found := range inLabel.FindAllStringSubmatch(label, -1) {
			all = append(all, release{found[1], found[2]})
		}
	}
	return all
}

// vetReleases returns an error unless the open session has releases that the scenario is about, and can run on.
func (s *Session) vetReleases(ctx context.Context, e *Env, needs Needs) error {
	var outside []error
	for _, r := range s.releases(e, needs) {
		for _, limit := range needs.Limits {
			if strings.EqualFold(limit.Name, r.name) && !limit.Admits(r.version) {
				outside = append(outside, e.outside(limit, r.version))
			}
		}
	}
	for _, c := range needs.Clients { // a word such as "Java 4.4" is a limit too
		if limit, err := versions.ParseLimit(c.Word); err == nil {
			if version := s.scene.Drivers[c.Word].Version(c.Name); !limit.Admits(version) {
				outside = append(outside, e.outside(limit, version))
			}
		}
	}
	// A limit that excuses the scenario must not hide one that does not.
	for _, why := range outside {
		if _, excused := errors.AsType[*OutOfRange](why); !excused {
			return why
		}
	}
	if len(outside) > 0 {
		return outside[0]
	}
	for _, c := range needs.Clients {
		if d := s.scene.Drivers[c.Word]; needs.Kafka {
			if err := c.Reaches(s.scene.Kafka.Endpoint, d.Version(c.Name)); err != nil {
				return err
			}
		}
	}
	aboutKafka := slices.ContainsFunc(needs.Limits, func(l versions.Limit) bool { return l.Name == kafkaName })
	if !needs.Kafka || !needs.consumerProtocol() || aboutKafka {
		return nil
	}
	has, err := s.scene.Kafka.HasConsumerProtocol(ctx)
	if err != nil || has {
		return err
	}
	return &Unavailable{
		Reason: "it uses group.protocol=consumer (KIP-848), which this broker lacks",
		Remedy: `run it on Kafka 4.0 or later, or give its Rule the line "Versions: kafka since 4.0"`,
	}
}

var setsConsumerProtocol = regexp.MustCompile(`(?i)group[._]protocol\w*\W{1,8}consumer\b|\bServerSideBalancer\(`)

// consumerProtocol reports whether a step or an example asks for the group protocol of KIP-848.
func (n Needs) consumerProtocol() bool {
	return slices.ContainsFunc(n.Settings, setsConsumerProtocol.MatchString) ||
		slices.ContainsFunc(n.Examples, func(x Example) bool { return setsConsumerProtocol.MatchString(x.Code) })
}

// outside says why a release is not run. A claim about releases newer than ours is no excuse unless the
// run chose its own, or any sentence could pass by naming a release that is yet to come.
func (e *Env) outside(limit versions.Limit, version string) error {
	why := Unavailable{Reason: fmt.Sprintf("it is about %s, and this run has %s %s", limit, limit.Name, version)}
	tooOld, pins := versions.Compare(version, limit.Bound) < 0, tools.PinsNamed(limit.Name)
	if len(pins) > 0 {
		why.Remedy = "verify-docs --with " + limit.Name + "=" + limit.Bound
		if limit.Relation == versions.Before {
			why.Remedy = "verify-docs --with " + limit.Name + "=VERSION, with one before " + limit.Bound
		}
		tooOld = tooOld && !e.host.Chosen(limit.Name) && versions.Compare(e.host.Pinned(pins[0]), limit.Bound) < 0
	}
	if tooOld {
		return &why
	}
	return &OutOfRange{Unavailable: why}
}
