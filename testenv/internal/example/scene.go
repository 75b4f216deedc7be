package example

import (
	"context"

	"verifydocs/testenv/internal/scene"
)

// New is NewProgram for a scene.
func New(s *scene.Scene) (*Program, error) {
	session := Session{Log: s.Log, Host: s.Host, Dir: s.Dir}
	if s.Model != nil {
		session.CAFile = s.Model.CAFile
	}
	p, err := NewProgram(session, s.Who("program"))
	if err != nil {
		return nil, err
	}
	s.Programs = true
	s.Later(func(ctx context.Context) error {
		// An example that is killed stays in its group until its session times out.
		if s.OnExternalBroker() {
			_ = p.Interrupt(ctx)
		}
		p.Close()
		return nil
	})
	return p, nil
}
