// Command verify-docs tests the statements of Markdown docs about Kafka consumers.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"verifydocs/internal/command"
	"verifydocs/internal/results"
)

// version is set by the Makefile.
var version = "development"

// app is the command line, and the exit code of the command that ran.
type app struct {
	command.Call
	exit int
}

func main() {
	// After the first signal, a second one ends the process at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	a := &app{Call: command.Call{Stdout: os.Stdout, Stderr: os.Stderr, Program: os.Args[0]}}
	root := a.verifyCommand()
	root.AddCommand(a.checkCommand(), stepsCommand(), a.draftCommand(), a.acceptCommand(), a.reportCommand(),
		a.mutateCommand(), sandboxCommand(), a.doctorCommand())
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "verify-docs:", err)
		a.exit = results.ExitUsage
	}
	os.Exit(a.exit)
}

// does makes a command's action of a call that gives an exit code.
func (a *app) does(call func(ctx context.Context, args []string) (int, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		a.Filter.Paths = args
		a.exit, err = call(cmd.Context(), args)
		return err
	}
}
