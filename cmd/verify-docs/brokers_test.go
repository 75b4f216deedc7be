package main

// These commands show what a run does to brokers, engines and the network:
//
//	open-broker
//		Stands for a team's own broker with no security, at $BROKER, with the topic "theirs". team-has checks it.
//	team-was-not-sent REGEXP
//		Requires that no request to that broker has had a match, with its fields printed as JSON.
//	broken-docker
//		A Docker engine that cannot be used, in place of yours.
//	slow-docker
//		One that has every image, and creates a container only once the client that asked has gone. The file
//		engine.log has a line for each request to create one, and for each removal.
//	waits-for FILE REGEXP
//		Waits until the file has a match.
//	loopback-only LEAST
//		Requires that the held runs and their children listen on loopback only, and on at least so many ports.

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/shirou/gopsutil/v4/process"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func init() {
	commands["open-broker"] = verb{cmdOpenBroker, 0, ""}
	commands["team-was-not-sent"] = verb{cmdTeamWasNotSent, 1, "REGEXP"}
	commands["broken-docker"] = verb{cmdBrokenDocker, 0, ""}
	commands["slow-docker"] = verb{cmdSlowDocker, 0, ""}
	commands["waits-for"] = verb{cmdWaitsFor, 2, "FILE REGEXP"}
	commands["loopback-only"] = verb{cmdLoopbackOnly, 1, "LEAST"}
}

// logTo makes a file in the script's directory, to which any goroutine may write lines.
func logTo(ts *testscript.TestScript, name string) io.Writer {
	file, err := os.OpenFile(ts.MkAbs(name), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	ts.Check(err)
	ts.Defer(func() { _ = file.Close() })
	return file
}

func cmdOpenBroker(ts *testscript.TestScript, _ []string) {
	log := logTo(ts, "requests.log")
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "theirs"))
	ts.Check(err)
	ts.Defer(cluster.Close)
	cluster.Control(func(request kmsg.Request) (kmsg.Response, error, bool) {
		cluster.KeepControl()
		_ = json.NewEncoder(log).Encode(request)
		return nil, nil, false
	})
	ts.Setenv("BROKER", cluster.ListenAddrs()[0])
	s := state(ts)
	s.team, err = kadm.NewOptClient(kgo.SeedBrokers(cluster.ListenAddrs()...), uncached)
	ts.Check(err)
	ts.Defer(s.team.Close)
}

func cmdTeamWasNotSent(ts *testscript.TestScript, args []string) {
	if found := regexp.MustCompile(`.*(` + args[0] + `).*`).FindString(ts.ReadFile("requests.log")); found != "" {
		ts.Fatalf("the broker was sent %s", found)
	}
}

func serveDocker(ts *testscript.TestScript, handler http.HandlerFunc) {
	engine := httptest.NewServer(handler)
	ts.Defer(engine.Close)
	setenv(ts, map[string]string{
		"DOCKER_HOST": "tcp://" + engine.Listener.Addr().String(), "DOCKER_TLS_VERIFY": "",
		"TESTCONTAINERS_RYUK_DISABLED": "false",
	})
}

func cmdBrokenDocker(ts *testscript.TestScript, _ []string) {
	// It answers just enough to keep testcontainers from looking for another engine.
	serveDocker(ts, func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "version" {
			w.WriteHeader(http.StatusInternalServerError)
		}
		fmt.Fprint(w, "{}")
	})
}

func cmdSlowDocker(ts *testscript.TestScript, _ []string) {
	log := logTo(ts, "engine.log")
	var created sync.Map
	serveDocker(ts, func(w http.ResponseWriter, r *http.Request) {
		switch last := path.Base(r.URL.Path); {
		case last == "networks":
			fmt.Fprint(w, `[{"Name": "bridge"}]`)
		case last == "create":
			request, _ := io.ReadAll(r.Body)
			fmt.Fprintf(log, "create %s\n", strings.TrimSpace(string(request)))
			<-r.Context().Done()
			created.Store(r.URL.Query().Get("name"), false)
		case r.Method != http.MethodDelete:
			fmt.Fprint(w, `{"Version": "0.0-fake", "Config": {}}`)
		// The first removal comes too soon, however long it took to come.
		case created.CompareAndDelete(last, true):
			fmt.Fprintf(log, "removed, with force=%s\n", r.URL.Query().Get("force"))
		default:
			created.CompareAndSwap(last, false, true)
			w.WriteHeader(http.StatusNotFound)
		}
	})
}

func cmdWaitsFor(ts *testscript.TestScript, args []string) {
	pattern := regexp.MustCompile(args[1])
	for deadline := time.Now().Add(3 * promptly); !pattern.MatchString(ts.ReadFile(args[0])); time.Sleep(poll) {
		if time.Now().After(deadline) {
			ts.Fatalf("%s has no match, but:\n%s", args[0], ts.ReadFile(args[0]))
		}
	}
}

func cmdLoopbackOnly(ts *testscript.TestScript, args []string) {
	least, err := strconv.Atoi(args[0])
	ts.Check(err)
	runner, err := process.NewProcess(int32(lastRun(ts).cmd.Process.Pid))
	ts.Check(err)
	var ports int
	var exposed []string
	for _, p := range append(slices.Clone(state(ts).family), runner) {
		sockets, _ := p.Connections() // a process may have ended since
		for _, socket := range sockets {
			ip := net.ParseIP(socket.Laddr.IP)
			if socket.Status != "LISTEN" {
				continue
			}
			if ports++; !ip.IsLoopback() {
				line, _ := p.Cmdline()
				exposed = append(exposed, fmt.Sprintf("%v of %s", socket.Laddr, line[max(0, len(line)-60):]))
			}
		}
	}
	if len(exposed) > 0 || ports < least {
		ts.Fatalf("of %d ports, these are open to other machines:\n%s", ports, strings.Join(exposed, "\n"))
	}
}
