package report

import (
	"errors"
	"fmt"
	"path/filepath"

	"verifydocs/internal/report/site"
	"verifydocs/internal/results"
)

// Outputs holds the paths given to --json, --junit and --site. An empty one is not written.
type Outputs struct {
	JSON, JUnit, Site string
}

// An output is one flag's path, with the ways to try it and to fill it.
type output struct {
	flag, path string
	check      func(path string) error
	write      func(path string, run *results.Run) error
}

// Check refuses paths that Write could not use, so that a run is not wasted.
// Missing parent directories are fine. It leaves nothing on disk.
func (o Outputs) Check() error {
	taken := map[string]string{}
	if o.Site != "" {
		taken[resolve(filepath.Join(o.Site, site.Index))] = "--site"
	}
	return o.each(func(out output) error {
		target := resolve(out.path)
		if flag, clash := taken[target]; clash && !isStream(out.path) {
			return fmt.Errorf("%s writes there too", flag)
		}
		taken[target] = out.flag
		return out.check(out.path)
	})
}

// Write writes every output that it can, and reports those that it could not.
// A reader sees either the earlier file or the whole new one.
func (o Outputs) Write(run *results.Run) error {
	return o.each(func(out output) error { return out.write(out.path, run) })
}

func (o Outputs) each(do func(output) error) error {
	var errs []error
	for _, out := range []output{
		{"--json", o.JSON, checkFile, encodeTo(encodeJSON)},
		{"--junit", o.JUnit, checkFile, encodeTo(encodeJUnit)},
		{"--site", o.Site, checkSite, writeSite},
	} {
		if out.path == "" {
			continue
		}
		if err := do(out); err != nil {
			errs = append(errs, fmt.Errorf("cannot write %s %s: %w", out.flag, out.path, err))
		}
	}
	return errors.Join(errs...)
}

func encodeTo(encode func(*results.Run) ([]byte, error)) func(string, *results.Run) error {
	return func(path string, run *results.Run) error {
		data, err := encode(run)
		if err != nil {
			return err
		}
		return writeFile(path, data)
	}
}
