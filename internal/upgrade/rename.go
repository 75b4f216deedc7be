package upgrade

import (
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// ownPrefix sets one of the repository's own steps apart from a built-in one that has since taken its words.
const ownPrefix = "by our definition "

// rename gives that prefix to the definitions that collide with a built-in step, and to the steps that plainly call
// them. It changes only lines, so the runs are still those of the old text. It reports whether any collide.
func (u *upgrade) rename() (found bool) {
	for _, d := range u.definitions {
		d.collides = d.collides || u.builtIn.Resembling(d.title, d.pattern) != ""
		found = found || d.collides
	}
	for _, f := range u.files {
		steps := f.background.steps()
		for _, d := range f.definitions {
			if steps = slices.Concat(steps, d.Steps); d.collides {
				f.lines[lineOf(d.Location)-1] = f.indent(lineOf(d.Location)) + d.Keyword + ": " + ownPrefix + d.Name
			}
		}
		for _, r := range f.rules {
			steps = slices.Concat(steps, r.background.steps())
			for _, s := range r.scenarios {
				steps = slices.Concat(steps, s.Steps)
			}
		}
		for _, s := range stepsOf(steps) {
			if u.renamed(s.text) != s.text {
				f.lines[lineOf(s.node.Location)-1] = f.stepLine(s.node, s.text)
			}
		}
	}
	return found
}

func (u *upgrade) renamed(step string) string {
	if d := u.definitionOf(step); d != nil && d.collides {
		return ownPrefix + step
	}
	return step
}

func (f *file) stepLine(node *messages.Step, text string) string {
	return strings.TrimRight(f.indent(lineOf(node.Location))+node.Keyword+f.upgrade.renamed(text), " ")
}
