package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"verifydocs/cmd/verify-docs/internal/answer"
	"verifydocs/cmd/verify-docs/internal/connect"
	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/blame"
	"verifydocs/internal/diagnose"
	"verifydocs/internal/diagnose/look"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// Diagnosis holds the flags of diagnose.
type Diagnosis struct {
	Look         look.Options
	Settings     connect.Settings
	Since, Error string
	JSON         report.DiagnosisFile
	Stdin        io.Reader
}

// Diagnose looks at a cluster, looks an error up in the guide, or both.
func (c *Call) Diagnose(ctx context.Context, d Diagnosis) (code int, err error) {
	var a answer.Answer
	looks := d.Error == "" || d.Look.Topic+d.Look.Group+d.Look.Key+d.Settings.Brokers != ""
	if looks {
		err = d.prepare()
	}
	if err == nil && d.Error != "" {
		a.Error, err = d.lookUpError()
	}
	if err != nil {
		return 0, err
	}
	c.interrupt.requireCleanUp() // from here on, Ctrl-C prints what is known
	if err := d.JSON.Check(); err != nil {
		return 0, err
	}
	if looks {
		a.Seen, a.Failure = c.look(ctx, d.Look)
	}
	if _, wrongCall := errors.AsType[*blame.Misuse](a.Failure); wrongCall {
		return 0, errors.New(report.Plain(a.Failure.Error()))
	}
	fmt.Fprint(c.Stdout, report.Plain(a.Text()))
	switch {
	case ctx.Err() != nil:
		code = ExitInterrupted
	case a.Failure != nil:
		fmt.Fprintln(c.Stderr, "verify-docs:", report.Plain(a.Failure.Error()))
		code = model.ExitIncomplete
	case a.HasProblem():
		code = model.ExitFailed
	case a.Seen != nil && slices.ContainsFunc(a.Seen.Unchecked, func(u diagnose.Unchecked) bool { return u.Needed }):
		code = model.ExitIncomplete
	}
	return code, d.JSON.Write(a.JSON())
}

// prepare checks the flags, and reads the connection settings.
func (d *Diagnosis) prepare() (err error) {
	o := &d.Look
	switch {
	case o.Topic == "":
		return errors.New("name the topic with -t, or give --error")
	case len(o.Partitions) > 0 && slices.Min(o.Partitions) < 0:
		return errors.New("-p takes partition numbers from 0")
	case o.Watch < 0 || o.Timeout < 0:
		return errors.New("--watch and --timeout cannot be negative")
	case d.Since != "" && o.Key == "":
		return errors.New("--since limits the search for a key, so give -k too")
	}
	if age, err := time.ParseDuration(d.Since); err == nil && age > 0 {
		o.Since = time.Now().Add(-age)
	} else if o.Since, err = time.Parse(time.RFC3339, d.Since); err != nil && d.Since != "" {
		return errors.New("--since takes an age such as 90m or 48h, or a time such as 2026-12-31T09:00:00Z")
	}
	var group string
	o.Connection, group, err = d.Settings.Read(os.Getenv)
	o.Group = cmp.Or(o.Group, group)
	return err
}

func (d *Diagnosis) lookUpError() (*answer.Lookup, error) {
	from := d.Stdin
	if d.Error != "-" {
		from = strings.NewReader(d.Error)
	}
	text, err := source.ReadText(from)
	if err == nil && strings.TrimSpace(text) == "" {
		err = errors.New("is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("the text for --error %w", err)
	}
	guide := run.Read(source.Tree{FS: docs.FS, Embedded: true}, source.Tree{FS: features.FS, Embedded: true})
	return answer.LookUp(guide, text), nil
}

func (c *Call) look(ctx context.Context, options look.Options) (*diagnose.Seen, error) {
	if progress := newProgress(c.Stderr); progress.width > 0 {
		options.Progress = func(line string) { progress.print(line, true) }
		defer progress.clear()
	}
	looking, err := look.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	defer looking.Close()
	return looking.Finish(ctx), nil
}
