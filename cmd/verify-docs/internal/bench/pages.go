package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
)

// pagesCost is what some copies of the guide cost.
type pagesCost struct {
	pages                  int
	siteSeconds, siteBytes float64
	movedRewordedSeconds   float64
}

// tenTimesThePages times check on two copies of the guide and on twenty. With one copy, a moved page would have no
// rival, and the small case would do other work than the large.
func (b *bench) tenTimesThePages() error {
	one, err := b.costOfPages(2, 3)
	if err != nil {
		return err
	}
	ten, err := b.costOfPages(20, 1)
	if err != nil {
		return err
	}
	b.row("`--site`, and `check` after pages were both moved and reworded, on ten times the pages", "Linear",
		"From %d pages to %d. The site takes %.1f times as long (%.1f s, %.1f s), and is %.1f times as large. "+
			"The check takes %.1f times as long (%.1f s, %.1f s)",
		one.pages, ten.pages, ten.siteSeconds/one.siteSeconds, one.siteSeconds, ten.siteSeconds,
		ten.siteBytes/one.siteBytes,
		ten.movedRewordedSeconds/one.movedRewordedSeconds, one.movedRewordedSeconds, ten.movedRewordedSeconds)
	return nil
}

// costOfPages takes the median of some runs of each command. A run counts only if it reports what it should.
func (b *bench) costOfPages(copies, runs int) (cost pagesCost, err error) {
	h := b.Harness
	if h.Dir, err = os.MkdirTemp(b.Scratch, "pages"); err != nil {
		return cost, err
	}
	defer os.RemoveAll(h.Dir)
	timed := func(code int, says string, args ...string) (float64, error) {
		seconds := make([]float64, runs)
		for i := range seconds {
			run, err := h.Exec(args...)
			if err != nil {
				return 0, err
			}
			if run.Code != code || !bytes.Contains(run.Output, []byte(says)) {
				return 0, fmt.Errorf("%v should exit %d and say %q, and exits %d\n%.2000s",
					args, code, says, run.Code, run.Output)
			}
			seconds[i] = run.Seconds
		}
		slices.Sort(seconds)
		return seconds[runs/2], nil
	}
	if err := copyGuide(h.Dir, copies); err != nil {
		return cost, err
	}
	if cost.siteSeconds, err = timed(model.ExitOK, "no problems", "check", "--site", "site"); err != nil {
		return cost, err
	}
	for name, text := range textsOf(os.DirFS(filepath.Join(h.Dir, "site")), "*.html", "pages/*/guide/*.html") {
		if cost.siteBytes += float64(len(text)); path.Dir(name) != "." {
			cost.pages++
		}
	}
	cost.movedRewordedSeconds, err = timed(model.ExitFailed, "does not exist", "check", "--docs", "moved")
	return cost, err
}

// copyGuide writes copies of the guide under docs and features, and the same pages, moved and reworded, under moved.
func copyGuide(dir string, copies int) error {
	files := map[string]string{}
	for n := range copies {
		folder := fmt.Sprint("copy-", n)
		for name, text := range textsOf(docs.FS, "*.md", "guide/*.md") {
			files[path.Join("docs", folder, name)] = text
			files[path.Join("moved/new", folder, name)] = reworded(text)
		}
		for name, text := range textsOf(features.FS, "*/*.feature") {
			if n == 0 || !strings.Contains(text, feature.StepsTag) { // a step may be defined only once
				text = strings.ReplaceAll(text, "Docs: guide/", "Docs: "+folder+"/guide/")
				files[path.Join("features", folder, name)] = text
			}
		}
	}
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// textsOf reads the files that match some patterns. They are embedded or newly written, so that does not fail.
func textsOf(files fs.FS, patterns ...string) map[string]string {
	texts := map[string]string{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(files, pattern)
		for _, name := range names {
			text, _ := fs.ReadFile(files, name)
			texts[name] = string(text)
		}
	}
	return texts
}

var sentenceEnd = regexp.MustCompile(`(?m)([^.\s\d])\.( |$)`)

// reworded adds some words to each sentence of a page.
func reworded(page string) string {
	parts := strings.Split(page, "```")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = sentenceEnd.ReplaceAllString(parts[i], "$1, as a rule.$2")
	}
	return strings.Join(parts, "```")
}
