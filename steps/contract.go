package steps

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

type definition struct {
	pattern  *regexp.Regexp
	function any
}

type world = World

type stepKey struct{}

type running struct {
	w *world
	i int
}

var definitions = sync.OnceValue(func() (all []*definition) {
	for _, p := range phrases() {
		all = append(all, &definition{p.regexp, func(ctx context.Context) error {
			r := ctx.Value(stepKey{}).(running)
			return r.w.perform(ctx, r.i)
		}})
	}
	return all
})

var userPhrase = &phrase{
	regexp: regexp.MustCompile(""), readOnly: true, run: func(context.Context, *World, *call) error { return nil },
}

func newWorld(session *testenv.Session, plan *Plan, timeout time.Duration) *world {
	return &World{session: session, plan: plan.planned, timeout: timeout}
}

func (w *World) at(ctx context.Context, i int) context.Context {
	return context.WithValue(ctx, stepKey{}, running{w, i})
}

func (w *World) perform(ctx context.Context, i int) error { return w.step(ctx, w.plan.calls[i]) }

// Expand fills the placeholders that scripts have.
func Expand(ctx context.Context, text string) (string, error) {
	r, ok := ctx.Value(stepKey{}).(running)
	if !ok {
		return "", errors.New("the context is not that of a step")
	}
	var on *topic
	for _, t := range r.w.plan.topics {
		if t.Topic != nil {
			on = t
		}
	}
	return fill(text, r.w.placeholdersOn(on, testenv.Example{Code: text})), nil
}

func kinded(p *phrase, m model.Phrase) (all []model.Phrase) {
	has := func(text string) bool { return strings.Contains(p.usage, text) }
	for words, kind := range map[string]model.StepKind{
		" published": model.StepPublishes, "is flushed": model.StepFlushes, " recovers": model.StepRecovers,
		" restarts": model.StepRestarts, " fails with": model.StepFails,
	} {
		if has(words) {
			m.Kind = kind
		}
	}
	m.Pattern = regexp.MustCompile(strings.NewReplacer(
		"<verb>", "<action>", "<count>", "<verb>", "<numbers>nothing", "<numbers>(?P<not>nothing)",
		`starts at (?P<end>the beginning|the end)`, `(?P<verb>starts at the (?:beginning|end))`,
		"resumes at", "(?P<verb>resumes) at", " reads ", " (?P<verb>reads) ", " decodes to ", " (?P<verb>decodes to) ",
		"waits|does not wait", "(?:does (?P<not>not) )?(?P<verb>waits?)", "does not fail", "does (?P<not>not) (?P<verb>fail)",
		" fails with ", " (?P<verb>fails) with ", " fail with ", " (?P<verb>fail) with ",
	).Replace(m.Pattern.String()))
	if has("has handled") {
		m.Pattern = p.regexp
	}
	return []model.Phrase{m}
}
