package command

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/blame"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/internal/suggest"
	"verifydocs/testenv"
	"verifydocs/testenv/conformance"
)

// Conformance tries duties on the drivers of some clients. With no names, it tries all duties on all own clients.
func (c *Call) Conformance(ctx context.Context, clientNames, dutyNames []string) (int, error) {
	clients, errClients := clientsNamed(clientNames)
	duties, errDuties := dutiesNamed(dutyNames)
	if c.Run.StepTimeout <= 0 {
		return 0, errors.New("--step-timeout must be above 0")
	} else if err := errors.Join(errClients, errDuties, c.Run.Env.Validate()); err != nil {
		return 0, err
	}
	c.Run.Env.Progress = newProgress(c.Stderr).note
	c.interrupt.requireCleanUp()
	env := testenv.New(c.Run.Env)
	defer env.Shutdown(ctx)
	counts := map[conformance.Status]int{}
	for _, client := range clients {
		// One duty runs at a time, so that a driver which is killed for one gets a new start for the next.
		for i, duty := range duties {
			result := duty.Check(ctx, env, client, c.Run.StepTimeout)
			if ctx.Err() != nil {
				return ExitInterrupted, nil
			}
			if !result.Started {
				duty.Name = "it starts"
			}
			c.showDuty(client.Word+": "+duty.Name, result)
			if counts[result.Status]++; !result.Started {
				counts[conformance.NotRun] += len(duties) - i - 1
				break
			}
		}
	}
	fmt.Fprintf(c.Stdout, "\n%d passed, %d failed, %d not offered, %d not run\n", counts[conformance.Passed],
		counts[conformance.Failed], counts[conformance.NotOffered], counts[conformance.NotRun])
	if why := env.Fallback(); why != nil {
		fmt.Fprintf(c.Stdout, "The embedded model stood in for a real Kafka, since %s. %s\n",
			report.Plain(why.Reason), c.line(shell.Again("kafka", "embedded")).To("To accept that"))
	}
	switch incomplete := counts[conformance.NotRun] > 0 || counts[conformance.Passed] == 0 || env.Fallback() != nil; {
	case counts[conformance.Failed] > 0:
		return model.ExitFailed, nil
	case incomplete && !c.AllowIncomplete:
		return model.ExitIncomplete, nil
	}
	return model.ExitOK, nil
}

func (c *Call) showDuty(title string, result conformance.Result) {
	text := fmt.Sprintf("%-11s  %s", result.Status, title)
	if result.Why != nil {
		text += "\n" + result.Why.Error()
		if remedy := c.remedy(blame.AsUnavailable(result.Why)); remedy != "" {
			text += "\nto enable: " + remedy
		}
	}
	fmt.Fprintln(c.Stdout, report.Plain(strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 15))))
}

func clientsNamed(names []string) (clients []testenv.Client, err error) {
	if len(names) == 0 {
		if clients = testenv.OwnClients(); len(clients) == 0 {
			err = fmt.Errorf("there is no client to test: add yours under clients: in %s", settings.Name)
		}
	}
	all := lists.Filter(testenv.Clients(), func(c testenv.Client) bool { return c.Consumer })
	for _, name := range names {
		i := slices.IndexFunc(all, func(c testenv.Client) bool { return c.Is(name) })
		if i < 0 {
			nearest := suggest.Nearest(name, lists.Map(all, func(c testenv.Client) string { return c.Word }), 0)
			return nil, fmt.Errorf("unknown client %q; %s", name, suggest.DidYouMean(nearest))
		}
		clients = append(clients, all[i])
	}
	return clients, err
}

func dutiesNamed(names []string) ([]conformance.Duty, error) {
	all := conformance.Duties()
	known := lists.Map(all, func(d conformance.Duty) string { return d.Name })
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown duty %q: use one of\n  %s", name, strings.Join(known, "\n  "))
		}
	}
	return lists.Filter(all, func(d conformance.Duty) bool { return len(names) == 0 || slices.Contains(names, d.Name) }), nil
}
