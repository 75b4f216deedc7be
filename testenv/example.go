package testenv

import (
	"context"
	"net/url"
	"strings"

	"verifydocs/testenv/internal/example"
)

type (
	// Program is a running example. The history knows it as Who.
	Program = example.Program
	// Shown is how much a console block shows of what one of its commands does.
	Shown = example.Shown
)

// The parts of a session at a terminal: its language, the command that goes before each of its own, and what that prints.
const Console, ShowPrompt, Prompt = example.Console, example.ShowPrompt, example.Prompt

// The values of Shown.
const ShowsNothing, ShowsPart, ShowsOutcome = example.ShowsNothing, example.ShowsPart, example.ShowsOutcome

// Languages lists the languages of examples as steps name them.
func Languages() []string { return example.Words() }

// Bootstrap is the address of the session's Kafka broker, if it has one.
func (s *Session) Bootstrap() string {
	if s.scene.Kafka == nil {
		return ""
	}
	return s.scene.Kafka.Endpoint.Bootstrap
}

// Run starts an example in a scratch directory, with an environment that has none of the caller's secrets.
func (s *Session) Run(ctx context.Context, x Example) (*Program, error) {
	p, err := s.Program()
	if err == nil {
		err = p.Start(ctx, x)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Program is Run for a caller that needs the program's name before it starts.
func (s *Session) Program() (*Program, error) { return example.New(s.scene) }

// Placeholders are the values of {bootstrap}, {topic}, {registry}, {registry-login}, {username}, {password}
// and {ca} for the example. One that asks for SASL_SSL gets the model's TLS addresses.
func (t *Topic) Placeholders(x Example) map[string]string {
	at := t.Endpoint
	if t.OnModel() && x.UsesTLS() {
		at = t.Scene.Model.Endpoint(true)
	}
	login := strings.Replace(at.Registry, "://", "://"+url.UserPassword(at.Username, at.Password).String()+"@", 1)
	return map[string]string{
		"bootstrap": at.Bootstrap, "topic": t.Name, "registry": at.Registry, "registry-login": login,
		"username": at.Username, "password": at.Password, "ca": at.CAFile,
	}
}
