package model

import "verifydocs/internal/shell"

// Advise makes a command the problem's advice, for a purpose such as "to follow the page".
func (p *Problem) Advise(purpose string, command shell.Command) {
	p.Advice, p.Command = command.To(purpose).String(), command
}

// ChangeCommands replaces each command of the result, in the text that holds it too.
func (r *Result) ChangeCommands(change func(shell.Command) shell.Command) {
	within := func(text *string, command *shell.Command) {
		if advice := command.In(*text); !advice.Command.IsZero() {
			advice.Command = change(advice.Command)
			*text, *command = advice.String(), advice.Command
		}
	}
	for i := range r.Problems {
		within(&r.Problems[i].Reason, &r.Problems[i].Command)
		within(&r.Problems[i].Advice, &r.Problems[i].Command)
	}
	for _, s := range r.Scenarios() {
		if within(&s.Remedy, &s.Command); s.Failure != nil {
			s.Failure.Rerun = change(s.Failure.Command()).String()
		}
	}
	for i, gap := range r.Gaps {
		within(&r.Gaps[i].Reason, &r.Gaps[i].Command)
		for j, advice := range gap.Advice {
			gap.Advice[j].Command = change(advice.Command)
		}
	}
}

// Command gives Rerun.
func (f *Failure) Command() shell.Command { return shell.Line(f.Rerun) }
