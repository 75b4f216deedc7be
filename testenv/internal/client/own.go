package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
)

// Own is a client of a repository's own, which a driver of that repository runs.
type Own struct {
	// Name is its name in steps and in results.
	Name string
	// Command has the words that start its driver.
	Command []string
	// File and Line say where it is named, for messages. They may be empty.
	File string
	Line int
}

// Repository is what the drivers of own clients get from the run.
type Repository struct {
	// Root is where they run. It is the working directory if empty.
	Root string
	// PassEnv names the variables that they get.
	PassEnv []string
	// ReadyWithin is how long they may take to become ready.
	ReadyWithin time.Duration
}

// added has the own clients. They belong to the process, as the step vocabulary does.
var added struct {
	sync.Mutex
	clients []Client
}

// Added lists the own clients, in the order in which they were added.
func Added() []Client {
	added.Lock()
	defer added.Unlock()
	return slices.Clip(added.clients)
}

// nameShape is one word, since results and Versions: lines end a name at its first space.
var nameShape = regexp.MustCompile(`^\p{Latin}[\p{Latin}\d]*(?:[-_./][\p{Latin}\d]+)*$`)

// Add makes an own client known. reserved are further names that it may not have. Adding it again changes nothing.
func Add(own Own, reserved []string) error {
	added.Lock()
	defer added.Unlock()
	for _, c := range slices.Concat(builtIn(), added.clients) {
		if c.IsOwn() && c.Word == own.Name && slices.Equal(c.own.Command, own.Command) {
			return nil
		}
		reserved = slices.Concat(reserved, c.Words(), []string{c.Name})
	}
	// Pages may write a name in any case, and in the plural.
	clash := slices.IndexFunc(reserved, func(name string) bool {
		return strings.EqualFold(own.Name, name) || strings.EqualFold(own.Name, name+"s") ||
			strings.EqualFold(own.Name+"s", name)
	})
	switch {
	case clash >= 0:
		return fmt.Errorf("a client cannot be called %q, since steps and pages already know %s: use a name such as our-%s",
			own.Name, reserved[clash], strings.ReplaceAll(own.Name, " ", "-"))
	case !nameShape.MatchString(own.Name) || len(own.Name) > 40:
		return fmt.Errorf("a client cannot be called %q: use one word of at most 40 letters and digits, which begins with "+
			"a letter and may have - _ . or / inside it", own.Name)
	case len(own.Command) == 0:
		return fmt.Errorf("%s needs the command that starts its driver", own.Name)
	}
	// Until its driver has said what it can do, it is taken to do everything, so that a check needs no driver.
	added.clients = append(added.clients, Client{
		Word: own.Name, Name: own.Name, Consumer: true, Producer: true, Assigns: true,
		own: &own, driverName: host.OwnPart + own.Name, code: []string{own.Name, strings.ToLower(own.Name)},
		membership: member, seeksOnRebalance: true, hasHandler: true, storesOffsets: true, reportsDefaults: true,
		dialect:  dialect{connection: driver.Endpoint.Librdkafka, private: true},
		consumer: role{checks: checks{vetOwnStart}},
	})
	return nil
}

// IsOwn reports whether it is a client of the repository's own.
func (c Client) IsOwn() bool { return c.own != nil }

// DrivenBy completes the descriptor of an own client with what its running driver has said of itself.
func (c Client) DrivenBy(d driver.Driver) Client {
	own, isOwn := d.(*driver.Own)
	if !isOwn {
		return c
	}
	hello := own.Hello()
	c.can, c.readsCommitted = hello.Can, hello.ReadCommitted
	c.dialect.fromKafka = func(name, value string) (string, string) { return cmp.Or(hello.Names[name], name), value }
	c.consumer.presets = nil
	for _, p := range []preset{fetchWait("", ""), backoff("", ""), heartbeat("", ""), crashSession("", "")} {
		if p.name = hello.Names[p.kafka]; p.name != "" {
			c.consumer.presets = append(c.consumer.presets, p)
		}
	}
	return c
}

// Offers returns a *blame.Unavailable if the driver of an own client has left an ability out of its list.
func (c Client) Offers(ability string) error {
	if c.can == nil || slices.Contains(c.can, ability) {
		return nil
	}
	return blame.Cannot(`the %s driver does not list %q under "can"`, c.Word, ability)
}

func vetOwnStart(u Use) error {
	switch {
	case u.Callback:
		return u.Client.Offers(driver.CanSeek)
	case u.Offset != "":
		return u.Client.Offers(driver.CanAssign)
	}
	return u.Client.Offers(driver.CanSubscribe)
}

// Broken says that the driver of an own client started, and then did something wrong. Unlike a program that is missing,
// that is a fault of the repository, and fails the run.
type Broken struct {
	blame.Unavailable
	Driver  driver.Driver
	Problem model.Problem
}

// Unwrap lets callers that do not care about the difference treat it as an Unavailable.
func (b *Broken) Unwrap() error { return &b.Unavailable }

// Fault returns what the driver of an own client has done wrong. It is nil if it has not, and for any other driver.
func (c Client) Fault(d driver.Driver) *Broken {
	own, isOwn := d.(*driver.Own)
	if !isOwn {
		return nil
	}
	fault := own.Fault()
	if fault == "" {
		return nil
	}
	// The problem leaves out the log, so that it is the same for all scenarios and is reported once.
	problem := model.Problem{Path: cmp.Or(c.own.File, c.own.Command[0]), Line: c.own.Line}
	problem.Reason, _, _ = strings.Cut(fault, "\n")
	problem.Advise("to test the driver alone", shell.Command{Verb: "conformance", Arg: c.Word})
	return &Broken{blame.Unavailable{Reason: fault + d.Tail()}, d, problem}
}

// startOwn starts the driver of an own client. Its error is a *Broken if the driver's process did start.
func (c Client) startOwn(ctx context.Context, h *host.Host, repo Repository) (driver.Driver, error) {
	cmd, err := c.own.command(repo)
	if err != nil {
		return nil, blame.Cannot("the %s driver cannot start: %v", c.Word, err)
	}
	return host.Timed(ctx, h, c.Word, func(ctx context.Context) (driver.Driver, error) {
		d, err := driver.SpawnOwn(ctx, c.Word, cmd, repo.ReadyWithin)
		switch {
		case err == nil:
			return d, nil
		case d == nil:
			return nil, blame.Cannot("%v: it must be a program for this machine, or a script whose #! line names one", err)
		case ctx.Err() == nil:
			return nil, c.Fault(d)
		}
		return nil, err
	})
}

// command finds the driver's program as a shell in the repository's directory would.
func (own Own) command(repo Repository) (*exec.Cmd, error) {
	root, err := filepath.Abs(repo.Root)
	if err != nil {
		return nil, err
	}
	written := own.Command[0]
	path, isPath := written, strings.Contains(written, "/")
	if isPath && !filepath.IsAbs(path) {
		path = filepath.Join(root, path)
	}
	switch path, err = exec.LookPath(path); {
	case err != nil && !isPath:
		return nil, fmt.Errorf("%s is not on the PATH. For a file of the repository, write ./%[1]s", written)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist. Build it before the run", written)
	case err != nil:
		return nil, fmt.Errorf("%s is not an executable file", written)
	}
	cmd := exec.Command(path, own.Command[1:]...)
	cmd.Dir, cmd.Env = root, proc.Environ()
	for _, name := range repo.PassEnv {
		if value, isSet := os.LookupEnv(name); isSet {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd, nil
}
