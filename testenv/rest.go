package testenv

import (
	"context"

	"verifydocs/internal/history"
)

// Settle returns once the goal, such as [history.History.AtRest], gives nil for a history that is up to date.
// At the deadline its error wraps what the goal still lacks.
func (s *Session) Settle(ctx context.Context, goal func(history.History) error) error {
	return s.scene.Settle(ctx, goal)
}
