package since

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// A fingerprint stands for some content, and differs when that does.
type fingerprint [sha256.Size]byte

func fingerprintOf(write func(w io.Writer)) fingerprint {
	hash := sha256.New()
	write(hash)
	return fingerprint(hash.Sum(nil))
}

// changedClaims gives the claims that the base did not have as they are,
// and those whose page or feature is another file than it was.
func (c comparison) changedClaims() map[*claims.Anchor]bool {
	had := map[fingerprint]bool{}
	for _, p := range fingerprints(c.then) {
		had[p] = true
	}
	movedPages := map[string]bool{}
	for _, p := range c.now.Pages {
		movedPages[p.Name] = c.docsThen.moved(p.Name, p.Path)
	}
	changed, now := map[*claims.Anchor]bool{}, fingerprints(c.now)
	for _, f := range c.now.Files {
		moved := c.featuresThen.moved(f.Name, f.Path)
		for _, claim := range f.Anchors {
			if moved || movedPages[claim.Page] || !had[now[claim]] {
				changed[claim] = true
			}
		}
	}
	return changed
}

// fingerprints covers all that each claim depends on, apart from line numbers: its Rule's own lines, its section, and
// its scenarios as they would run, which takes in titles, Examples, Backgrounds, tags and blocks of the page.
func fingerprints(guide *claims.Guide) map[*claims.Anchor]fingerprint {
	sections := map[*claims.Doc]map[string]fingerprint{}
	for _, p := range guide.Pages {
		sections[p] = sectionFingerprints(p.Page)
	}
	all := map[*claims.Anchor]fingerprint{}
	for _, f := range guide.Files {
		lines := strings.Split(f.Source, "\n")
		for _, c := range f.Anchors {
			all[c] = fingerprintOf(func(w io.Writer) {
				fmt.Fprintf(w, "%q %q %q %q\n", f.Name, c.Page, c.Section, c.Claim.Quote)
				writeLines(w, lines[c.Rule.Lines.First-1:min(len(lines), c.Rule.Lines.Last)])
				if c.Link != nil && c.Link.Page != nil {
					fmt.Fprintln(w, sections[c.Link.Page][c.Section], len(c.Units))
				}
				writeBlock(w, c.Code)
				for _, s := range c.Bindings {
					fmt.Fprintf(w, "%q %q %q\n", s.Name, s.Cells, s.Tags)
					for _, limit := range s.Limits {
						fmt.Fprintln(w, limit.Limit)
					}
					writeSteps(w, s.Steps)
					for _, step := range s.Steps {
						writeBlock(w, step.Block)
					}
				}
			})
		}
	}
	return all
}

// sectionFingerprints covers each section's content by its id.
func sectionFingerprints(p *page.Page) map[string]fingerprint {
	sections := map[string]fingerprint{}
	for i, s := range p.Sections {
		sections[s.ID] = fingerprintOf(func(w io.Writer) { fmt.Fprint(w, sections[s.ID], p.Content(i)) })
	}
	return sections
}

// writeLines leaves out comments, blank lines and indentation.
func writeLines(w io.Writer, lines []string) {
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			fmt.Fprintln(w, line)
		}
	}
}

func writeSteps(w io.Writer, steps []model.Step) {
	for _, step := range steps {
		fmt.Fprintf(w, "%q %q\n", step.Text, step.Table)
		if step.DocString != nil {
			fmt.Fprintf(w, "%q\n", *step.DocString)
		}
	}
	fmt.Fprintln(w)
}

func writeBlock(w io.Writer, block *model.Block) {
	if block != nil {
		fmt.Fprintf(w, "%q %q\n", block.Language, block.Code)
	}
}
