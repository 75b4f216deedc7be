package since

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// A fingerprint is a hash of some content.
type fingerprint = [sha256.Size]byte

// changedClaims gives the claims that are new or have changed, and those whose page or feature now resolves to another
// file, as when a symbolic link was changed.
func changedClaims(now, then *claims.Guide) map[*claims.Anchor]bool {
	had := map[fingerprint]bool{}
	for _, p := range fingerprints(then) {
		had[p] = true
	}
	movedPages := map[string]bool{}
	for _, p := range now.Pages {
		movedPages[p.Name] = moved(then.Docs, p.Name)
	}
	changed, prints := map[*claims.Anchor]bool{}, fingerprints(now)
	for _, f := range now.Files {
		movedFeature := moved(then.Features, f.Name)
		for _, claim := range f.Anchors {
			if movedFeature || movedPages[claim.Page] || !had[prints[claim]] {
				changed[claim] = true
			}
		}
	}
	return changed
}

// fingerprints covers all that each claim depends on, apart from line numbers: its Rule's own lines, its section, and
// its scenarios as they would run, which takes in titles, Examples, Backgrounds, tags and blocks of the page.
func fingerprints(guide *claims.Guide) map[*claims.Anchor]fingerprint {
	type section struct{ page, id string }
	sections := map[section]fingerprint{}
	for _, p := range guide.Pages {
		for i, s := range p.Sections {
			key := section{p.Name, s.ID} // which several may share
			sections[key] = sha256.Sum256(fmt.Append(nil, sections[key], p.Content(i)))
		}
	}
	all := map[*claims.Anchor]fingerprint{}
	for _, f := range guide.Files {
		lines := strings.Split(f.Source, "\n")
		for _, c := range f.Anchors {
			w := sha256.New()
			fmt.Fprintf(w, "%q %q %q %q\n", f.Name, c.Page, c.Section, c.Claim.Quote)
			for _, line := range lines[c.Rule.Lines.First-1 : min(len(lines), c.Rule.Lines.Last)] {
				if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
					fmt.Fprintln(w, line)
				}
			}
			if c.Link != nil && c.Link.Page != nil {
				fmt.Fprintln(w, sections[section{c.Link.Page.Name, c.Section}], len(c.Units))
			}
			writeBlock(w, c.Code)
			for _, s := range c.Bindings {
				fmt.Fprintf(w, "%q %q %q\n%s", s.Name, s.Cells, s.Tags, stepsKey(s.Steps))
				for _, limit := range s.Limits {
					fmt.Fprintln(w, limit.Limit)
				}
				for _, step := range s.Steps {
					writeBlock(w, step.Block)
				}
			}
			all[c] = fingerprint(w.Sum(nil))
		}
	}
	return all
}

func writeBlock(w io.Writer, block *model.Block) {
	if block != nil {
		fmt.Fprintf(w, "%q %q\n", block.Language, block.Code)
	}
}

// stepsKey gives a string that is equal for two lists of steps only if their texts, tables and doc strings are.
func stepsKey(steps []model.Step) string {
	var all strings.Builder
	for _, step := range steps {
		fmt.Fprintf(&all, "%q %q\n", step.Text, step.Table)
		if step.DocString != nil {
			fmt.Fprintf(&all, "%q\n", *step.DocString)
		}
	}
	return all.String() + "\n"
}
