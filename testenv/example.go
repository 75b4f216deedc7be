package testenv

import (
	"context"
	"net/url"
	"strings"

	"verifydocs/testenv/internal/example"
)

type (
	// Example is a program from a page or a feature.
	Example = example.Example
	// Program is a running example. The history knows it as Who.
	Program = example.Program
	// Shown is how much a console block shows of what one of its commands does.
	Shown = example.Shown
)

// The parts of a console block: its language, the command that goes before each of its own, and what that prints.
const Console, ShowPrompt, Prompt = example.Console, example.ShowPrompt, example.Prompt

// The values of Shown.
const ShowsNothing, ShowsPart, ShowsOutcome = example.ShowsNothing, example.ShowsPart, example.ShowsOutcome

// Languages lists the languages of examples as steps name them.
func Languages() []string { return example.Words() }

// Language reports whether examples in this language, as a code fence names it, can run.
func Language(name string) bool { return example.Language(name) }

// Program makes a program that has yet to start, and that ends with the session.
func (s *Session) Program() (*Program, error) {
	session := example.Session{Log: &s.Log, Host: s.env.host, Dir: s.dir, Root: s.Root}
	if s.dekaf != nil {
		session.CAFile = s.dekaf.caFile
	}
	p, err := example.NewProgram(session, s.newName("program "))
	if err != nil {
		return nil, err
	}
	s.hasPrograms = true
	s.stops = append(s.stops, func(ctx context.Context) error {
		// An example that is killed stays in its group until its session times out.
		if s.onExternalBroker() {
			_ = p.Interrupt(ctx)
		}
		p.Close()
		return nil
	})
	return p, nil
}

// Placeholders are the values of {bootstrap}, {topic}, {registry}, {registry-login}, {username}, {password}
// and {ca} for the example. One that asks for SASL_SSL gets the model's TLS addresses.
func (t *Topic) Placeholders(x Example) map[string]string {
	at := t.endpoint
	if t.OnModel() && x.UsesTLS() {
		at = t.session.dekaf.endpoint(true)
	}
	login := strings.Replace(at.Registry, "://", "://"+url.UserPassword(at.Username, at.Password).String()+"@", 1)
	return map[string]string{
		"bootstrap": at.Bootstrap, "topic": t.Name, "registry": at.Registry, "registry-login": login,
		"username": at.Username, "password": at.Password, "ca": at.CAFile,
	}
}
