package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"verifydocs/internal/results"
)

var (
	docsLabel = regexp.MustCompile(`(?m)^[ \t]*Docs:[ \t]*`)
	// stepsFeature finds the tag of a feature that defines steps, and the definitions, which end at its first Rule.
	stepsFeature = regexp.MustCompile(`(?ms)^(@steps)$.*?^( *Scenario:.*?)(?:^(?: *[@#][^\n]*\n)* *Rule:|\z)`)
)

// docsRoot is a copy's own root, where accept cannot follow a quote into other copies. With no name, it is the run's.
func (t *trial) docsRoot(name string) string { return filepath.Join(t.scratch, "docs"+name) }

// admit moves a copy's pages to the run's root.
func (t *trial) admit(name string) error {
	err := os.MkdirAll(t.docsRoot(""), 0o755)
	return errors.Join(err, os.Rename(filepath.Join(t.docsRoot(name), name), filepath.Join(t.docsRoot(""), name)))
}

func (t *trial) feature(name string, c results.Claim) string {
	within, _ := filepath.Rel(t.features, c.File)
	return filepath.Join(t.scratch, "features", name, within)
}

func (t *trial) stepsFile(name string) string {
	return filepath.Join(t.scratch, "features", name, "all-steps.feature")
}

// copy writes the pages and the claims' features. A project may define a step only once, so the definitions of all
// features go to a file of their own.
func (t *trial) copy(name string, claims []results.Claim) error {
	errs := []error{os.CopyFS(filepath.Join(t.docsRoot(name), name), os.DirFS(t.docs))}
	for _, c := range claims {
		source, err := os.ReadFile(c.File)
		_, rules := splitDefinitions(source)
		file := t.feature(name, c)
		errs = append(errs, err, os.MkdirAll(filepath.Dir(file), 0o755),
			os.WriteFile(file, docsLabel.ReplaceAll(rules, []byte("${0}"+name+"/")), 0o644))
	}
	steps, err := t.definitions()
	return errors.Join(append(errs, err, os.WriteFile(t.stepsFile(name), steps, 0o644))...)
}

func (t *trial) definitions() ([]byte, error) {
	all := []byte("@steps\nFeature: All steps\n")
	err := filepath.WalkDir(t.features, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".feature" {
			return err
		}
		source, err := os.ReadFile(path)
		definitions, _ := splitDefinitions(source)
		all = append(all, definitions...)
		return err
	})
	return all, err
}

// splitDefinitions takes the definitions out of a feature, and keeps its Rules on their lines.
func splitDefinitions(source []byte) (definitions, rules []byte) {
	at := stepsFeature.FindSubmatchIndex(source)
	if at == nil {
		return nil, source
	}
	definitions = source[at[4]:at[5]]
	blank := bytes.Repeat([]byte("\n"), bytes.Count(definitions, []byte("\n")))
	return definitions, slices.Concat(source[:at[2]], source[at[3]:at[4]], blank, source[at[5]:])
}
