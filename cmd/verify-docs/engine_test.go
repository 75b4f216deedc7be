package main

// These commands stand in for what a container comes from:
//
//	mock-engine [FILE]
//		A Docker engine with no image, in place of yours. Its container is an embedded broker, and logs its
//		version, 3.9.1, only from the fifth read of its log. Each line of FILE is "REQUEST STATUS BODY", and
//		replaces one answer to image, pull, create, stat, start, state or logs. The last line for a request
//		repeats. The status 0 never answers. engine.log has a line for each request.
//	mock-registry STATUS CODE
//		An image registry at $REGISTRY that answers each request for an image with this error.

import (
	"archive/tar"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/twmb/franz-go/pkg/kfake"
)

func init() {
	commands["mock-engine"] = verb{cmdMockEngine, 0, "[FILE]"}
	commands["mock-registry"] = verb{cmdMockRegistry, 2, "STATUS CODE"}
}

// engineRequest names a request of Docker's API.
func engineRequest(r *http.Request) string {
	switch last, image := path.Base(r.URL.Path), strings.Contains(r.URL.Path, "/images/"); {
	case image && last == "create":
		return "pull"
	case image:
		return "image"
	case last == "archive" && r.Method != http.MethodPut:
		return "stat"
	case r.Method == http.MethodDelete:
		return "remove"
	case last == "json":
		return "state"
	default:
		return last
	}
}

func cmdMockEngine(ts *testscript.TestScript, args []string) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1))
	ts.Check(err)
	ts.Defer(cluster.Close)
	_, port, _ := net.SplitHostPort(cluster.ListenAddrs()[0])
	const ready = `200 Transitioning from RECOVERY to RUNNING\n`
	answers := map[string][]string{
		"networks": {`200 [{"Name": "bridge"}]`},
		"image":    {`404 {"message": "No such image"}`, `200 {"Config": {}}`},
		"pull":     {`200 {"status": "Pulling fs layer", "id": "a"}\n{"status": "Pull complete", "id": "a"}`},
		"create":   {`201 {"Id": "0123456789abcdef"}`},
		"state":    {`200 {"Status": "running", "Running": true}`},
		"logs":     {ready, ready, ready, ready + "Kafka version: 3", ready + `Kafka version: 3.9.1\n`},
		"wait":     {"0"},
	}
	given := map[string][]string{}
	for _, file := range args {
		for line := range strings.Lines(ts.ReadFile(file)) {
			request, answer, _ := strings.Cut(strings.TrimSpace(line), " ")
			given[request] = append(given[request], answer)
			answers[request] = given[request]
		}
	}
	log := logTo(ts, "engine.log")
	var mu sync.Mutex
	serveDocker(ts, func(w http.ResponseWriter, r *http.Request) {
		request, answer := engineRequest(r), `200 {"Version": "0.0-fake"}`
		auth, _ := base64.URLEncoding.DecodeString(r.Header.Get("X-Registry-Auth"))
		fmt.Fprintln(log, request, r.URL.Query().Get("fromImage"), string(auth))
		mu.Lock()
		if left := answers[request]; len(left) > 0 {
			answer, answers[request] = left[0], left[min(1, len(left)-1):]
		}
		mu.Unlock()
		code, body, _ := strings.Cut(strings.ReplaceAll(answer, `\n`, "\n"), " ")
		status, _ := strconv.Atoi(code)
		switch {
		case status == 0:
			_, _ = io.Copy(io.Discard, r.Body) // The server notices a hang-up only after the body.
			<-r.Context().Done()
			return
		case request == "state":
			body = fmt.Sprintf(`{"Id": "0123456789abcdef", "State": %s, "Config": {"Tty": true}, "HostConfig": {},
				"NetworkSettings": {"Ports": {"9093/tcp": [{"HostIp": "127.0.0.1", "HostPort": %q}]}}}`, body, port)
		case request == "stat" && status == http.StatusOK:
			w.Header().Set("X-Docker-Container-Path-Stat", "e30=")
			body = emptyFileArchive()
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
	setenv(ts, map[string]string{"DOCKER_CONFIG": ts.MkAbs("docker"), "TESTCONTAINERS_HOST_OVERRIDE": "127.0.0.1"})
}

func emptyFileArchive() string {
	var archive strings.Builder
	files := tar.NewWriter(&archive)
	_, _ = files.WriteHeader(&tar.Header{Name: "run"}), files.Close()
	return archive.String()
}

func cmdMockRegistry(ts *testscript.TestScript, args []string) {
	status, err := strconv.Atoi(args[0])
	ts.Check(err)
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v2/" {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			fmt.Fprintf(w, `{"errors": [{"code": %q, "message": "no"}]}`, args[1])
		}
	}))
	ts.Defer(registry.Close)
	ts.Setenv("REGISTRY", registry.Listener.Addr().String())
}
