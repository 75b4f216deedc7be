package example

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/host"
)

var (
	requirementName = regexp.MustCompile(`^[\w.-]+`)
	nameSeparators  = regexp.MustCompile(`[-_.]+`)
	importsFastavro = regexp.MustCompile(`(?m)^\s*(from|import) fastavro\b`)
)

// pipName is the package that a requirement names, as PyPI spells it.
func pipName(requirement string) string {
	return nameSeparators.ReplaceAllString(strings.ToLower(requirementName.FindString(requirement)), "-")
}

// PipClients names the clients that come to it as pip packages: fastavro, and each that has kafka in its name.
// confluent-kafka is not among them, since results name the librdkafka inside it.
func (x Example) PipClients() (names []string) {
	for _, requirement := range x.Packages {
		if name := pipName(requirement); strings.Contains(name, "kafka") && name != "confluent-kafka" {
			names = append(names, name)
		}
	}
	standsIn := func(name string) bool { return strings.HasPrefix(name, kafkaPythonWord) } // as kafka-python-ng does
	if x.calls(kafkaPythonWord) && !slices.ContainsFunc(names, standsIn) {
		names = append(names, kafkaPythonWord)
	}
	if importsFastavro.MatchString(x.Code) {
		names = append(names, "fastavro")
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// pipVersions gives each of its PipClients with the version that is installed.
func (x Example) pipVersions(ctx context.Context, h *host.Host) ([]string, error) {
	const probe = "import sys, importlib.metadata as m\nfor name in sys.argv[1:]: print(name, m.version(name))"
	names := x.PipClients()
	if len(names) == 0 {
		return nil, nil
	}
	venv, err := x.venv(ctx, h)
	if err != nil || venv == "" {
		return nil, err
	}
	return host.Once(ctx, h, strings.Join(names, ", ")+" in "+string(venv), func(ctx context.Context) ([]string, error) {
		out, err := venv.Probe(ctx, probe, names...)
		return strings.Split(strings.TrimSpace(out), "\n"), err
	})
}

// requirements are its Packages. One that names no version gets the release that the run has chosen, if any.
func (x Example) requirements(h *host.Host) []string {
	all := slices.Clone(x.Packages)
	for i, requirement := range all {
		if version := h.ChosenForPip(pipName(requirement)); version != "" && !strings.ContainsAny(requirement, "=<>@;") {
			all[i] += "==" + version
		}
	}
	return all
}
