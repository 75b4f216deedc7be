// Command verify-docs tests the statements of docs about Kafka consumers.
package main

//go:generate go test -count=1 -run ^TestTheReferencesAreCurrent$ . -update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"verifydocs/cmd/verify-docs/internal/command"
	"verifydocs/internal/model"
)

// version is set by the Makefile.
var version = "development"

// app is the command line, and the exit code of the command that ran.
type app struct {
	command.Call
	exit int
	// notes has what the help of each command says beyond its flags.
	notes map[*cobra.Command]*notes
}

func main() {
	// After the first signal, a second one ends the process at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	stdout := &watchedWriter{to: os.Stdout}
	a := &app{Call: command.Call{Stdout: stdout, Stderr: os.Stderr, Program: os.Args[0], ReadSettings: readSettings}}
	root := a.commands(stdout)
	err := root.ExecuteContext(ctx)
	if failure := stdout.failure.Load(); failure != nil && !errors.Is(err, *failure) {
		err = errors.Join(err, *failure)
	}
	if err != nil && a.exit != command.ExitInterrupted {
		fmt.Fprintln(os.Stderr, "verify-docs:", err)
		a.exit = model.ExitUsage
	}
	os.Exit(a.exit)
}

// commands gives the main command, with all the others under it.
func (a *app) commands(stdout io.Writer) *cobra.Command {
	root := a.configured(a.verifyCommand())[0]
	root.AddCommand(a.configured(a.checkCommand(), a.stepsCommand(), a.draftCommand(), a.acceptCommand(),
		a.reportCommand(), a.mutateCommand(), a.upgradeCommand(), a.conformanceCommand())...)
	root.AddCommand(a.diagnoseCommand(), a.sandboxCommand(), a.doctorCommand())
	root.SetOut(stdout)
	addStockCommands(root)
	a.extendHelp(root)
	return root
}

// watchedWriter remembers the first write that failed, so that no command has to check each of its own.
type watchedWriter struct {
	to      io.Writer
	failure atomic.Pointer[error]
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	if err == nil || len(data) == 0 {
		return n, nil
	}
	failure := fmt.Errorf("cannot write to standard output: %w", cmp.Or(errors.Unwrap(err), err))
	w.failure.CompareAndSwap(nil, &failure)
	return n, *w.failure.Load()
}

// action makes a cobra action of a command, and keeps the command's exit code for main.
func (a *app) action(call func(context.Context, []string) (int, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		a.Filter.Paths = args
		a.exit, err = a.UntilInterrupted(cmd.Context(), func() (int, error) { return call(cmd.Context(), args) })
		return err
	}
}
