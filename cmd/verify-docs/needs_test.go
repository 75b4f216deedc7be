package main

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"verifydocs/internal/testkit"
	"verifydocs/testenv"
)

// tried holds a sync.OnceValue of try for each word, since a try may start a JVM.
var tried sync.Map

func cmdNeeds(ts *testscript.TestScript, args []string) {
	for _, what := range args {
		once, _ := tried.LoadOrStore(what, sync.OnceValue(func() error { return try(what) }))
		testkit.Need(state(ts).t, once.(func() error)())
	}
}

// try opens a session as a scenario that needs the thing would, and so also makes its downloads.
func try(what string) error {
	if program, ok := strings.CutPrefix(what, "exec:"); ok {
		_, err := exec.LookPath(program)
		return err
	}
	if what == "history" {
		return testkit.History()
	}
	options, needs := testenv.Options{Kafka: "embedded"}, testenv.Needs{Kafka: true}
	client, isClient := testenv.ClientNamed(what)
	switch {
	case what == "kafka":
		options.Kafka = "local"
	case isClient:
		needs.Clients = []testenv.Client{client}
	case testenv.Language(what):
		needs.Examples = []testenv.Example{{Language: what}}
	default:
		return fmt.Errorf("needs: %q is not kafka, a client, a language, history or exec:PROGRAM", what)
	}
	env := testenv.New(options)
	defer env.Close()
	session, err := env.Open(context.Background(), needs)
	if err != nil {
		return err
	}
	return session.Close(context.Background(), time.Minute)
}
