package testenv

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/suggest"
	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/client"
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

// withValue is one parsed value of --with. Its text is what the user wrote.
type withValue struct {
	pins    []tools.Pin
	version string
	text    string
}

var versionShape = regexp.MustCompile(`^(latest|\d[\w.-]{0,39})$`)

func parseWithValue(text string) (withValue, error) {
	name, version, _ := strings.Cut(strings.ToLower(text), "=")
	name, version = strings.TrimSpace(name), strings.TrimSpace(version)
	w := withValue{tools.PinsNamed(name), version, text}
	i := slices.IndexFunc(client.All(), func(c Client) bool { return c.Is(name) })
	switch {
	case len(w.pins) > 0 && versionShape.MatchString(version):
		return w, nil
	case len(w.pins) > 0:
		return w, fmt.Errorf("write %s=VERSION, with a release such as 3.9.1, a line such as 3.9, or latest", name)
	case client.Kcat.Is(name):
		return w, errors.New("kcat comes from the system, so install the one that you want; " +
			"--with librdkafka=VERSION chooses the library that it loads")
	case i >= 0 && client.All()[i].IsOwn():
		return w, fmt.Errorf("%s is this repository's own client, so its driver decides the release", client.All()[i].Name)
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

// parseWithValues reads values of --with. A bare "latest" is for every pin that no other value names.
func parseWithValues(texts []string, o Options) (values []withValue, err error) {
	named := map[string]bool{kafkaName: !o.choosesKafka()}
	for _, text := range texts {
		if text == versions.Latest {
			continue
		}
		w, err := parseWithValue(text)
		if err == nil && w.pins[0].Names[0] == kafkaName && !o.choosesKafka() {
			err = errors.New("it needs --kafka local; in a container, --kafka-image chooses the release")
		}
		if err != nil {
			return nil, fmt.Errorf("--with %s: %w", text, err)
		}
		values, named[w.pins[0].Names[0]] = append(values, w), true
	}
	for _, p := range tools.Pins() {
		if slices.Contains(texts, versions.Latest) && !named[p.Names[0]] {
			values = append(values, withValue{[]tools.Pin{p}, versions.Latest, p.Names[0] + "=" + versions.Latest})
		}
	}
	return values, nil
}

// ValidateWith reports what Choose would refuse before it asks any registry.
func ValidateWith(texts []string, o Options) error {
	_, err := parseWithValues(texts, o)
	return err
}

// Choose finds the releases that values of --with mean, each NAME=VERSION or latest, and gives them in order of name.
// Its error is a *blame.Unavailable if a registry could not be asked.
func Choose(ctx context.Context, texts []string, o Options) (chosen []Choice, err error) {
	values, err := parseWithValues(texts, o)
	if err != nil {
		return nil, err
	}
	box := New(o).host.Box
	for _, w := range values {
		c, err := box.Choose(ctx, w.pins, w.version)
		if _, none := errors.AsType[*tools.NoRelease](err); err != nil && !none {
			err = blame.AsUnavailable(err)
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
