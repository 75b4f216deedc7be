package main

// These commands start a server on loopback, and set the variables that lead to it:
//
//	team-broker
//		Stands for a team's own broker, at $BROKER, with SCRAM, TLS, the topic "theirs" and the group "a".
//	team-has TOPICS GROUPS
//		Requires that it has just these, each a list with commas.
//	live [FLAG...]
//		A sandbox with private data in it, for --live. $CONTROL is its control URL.
//	disguise
//		A proxy before that sandbox's registry, which hides that it is the model and takes only GET.
//	cut-index
//		A Python package index whose first download, $WHEEL, breaks off.
//	fake-docker
//		Answers doctor in place of your Docker engine.

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"verifydocs/internal/testkit"
)

func setenv(ts *testscript.TestScript, variables map[string]string) {
	for name, value := range variables {
		ts.Setenv(name, value)
	}
}

func certificate(server *httptest.Server) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
}

func trusting(certificates []byte) *tls.Config {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificates)
	return &tls.Config{RootCAs: roots}
}

func cmdTeamBroker(ts *testscript.TestScript, _ []string) {
	const user, password, mechanism = "team", `pa"ss \word`, "SCRAM-SHA-256"
	s := state(ts)
	certified := httptest.NewTLSServer(nil)
	ts.Defer(certified.Close)
	cluster, err := kfake.NewCluster(kfake.NumBrokers(3), kfake.SeedTopics(1, "theirs"), kfake.EnableSASL(),
		kfake.Superuser(mechanism, user, password), kfake.TLS(&tls.Config{Certificates: certified.TLS.Certificates}))
	ts.Check(err)
	ts.Defer(cluster.Close)
	address := cluster.ListenAddrs()[0]
	ts.Check(os.WriteFile(ts.MkAbs("ca.pem"), certificate(certified), 0o644))
	setenv(ts, map[string]string{
		"BROKER": address, "KAFKA_SECURITY_PROTOCOL": "SASL_SSL", "KAFKA_SASL_MECHANISM": mechanism,
		"KAFKA_USERNAME": user, "KAFKA_PASSWORD": password, "KAFKA_CA_FILE": "ca.pem",
	})

	s.team, err = kadm.NewOptClient(kgo.SeedBrokers(address), kgo.DialTLSConfig(trusting(certificate(certified))),
		kgo.SASL(scram.Auth{User: user, Pass: password}.AsSha256Mechanism()), uncached)
	ts.Check(err)
	ts.Defer(s.team.Close)
	var commit kadm.Offsets
	commit.AddOffset("theirs", 0, 0, -1)
	ts.Check(s.team.CommitAllOffsets(s.t.Context(), "a", commit))
}

func cmdTeamHas(ts *testscript.TestScript, args []string) {
	s := state(ts)
	topics, err := s.team.ListTopics(s.t.Context())
	ts.Check(err)
	groups, err := s.team.ListGroups(s.t.Context())
	ts.Check(err)
	if strings.Join(topics.Names(), ",") != args[0] || strings.Join(groups.Groups(), ",") != args[1] {
		ts.Fatalf("the broker has the topics %v and the groups %v", topics.Names(), groups.Groups())
	}
}

func cmdLive(ts *testscript.TestScript, flags []string) {
	cmdStart(ts, append([]string{"verify-docs", "sandbox", "--tls"}, flags...))
	var sandbox struct{ Bootstrap, Registry, Control, Username, Password, CA string }
	await(ts, "the sandbox's addresses", func() bool {
		return json.Unmarshal([]byte(ts.ReadFile(lastRun(ts).stdout)), &sandbox) == nil
	})
	setenv(ts, map[string]string{
		"DEKAF_BOOTSTRAP": sandbox.Bootstrap, "DEKAF_REGISTRY": sandbox.Registry, "DEKAF_CA_FILE": sandbox.CA,
		"DEKAF_USERNAME": sandbox.Username, "DEKAF_PASSWORD": sandbox.Password, "DEKAF_TOPIC": "orders",
		"CONTROL": sandbox.Control,
	})
	send := func(method, route, body string) {
		request, err := http.NewRequest(method, sandbox.Control+route, strings.NewReader(body))
		ts.Check(err)
		response, err := http.DefaultClient.Do(request)
		ts.Check(err)
		defer response.Body.Close()
		if response.StatusCode >= 300 {
			ts.Fatalf("%s %s: %s", method, route, response.Status)
		}
	}
	send("PUT", "/topics/orders", "")
	send("POST", "/topics/orders/documents", strings.Repeat(`{"id":"private-key","value":"private-value"}`+"\n", 5000))
}

func cmdDisguise(ts *testscript.TestScript, _ []string) {
	target, err := url.Parse(ts.Getenv("DEKAF_REGISTRY"))
	ts.Check(err)
	ca := []byte(ts.ReadFile(ts.Getenv("DEKAF_CA_FILE")))
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{TLSClientConfig: trusting(ca)}
	proxy.ModifyResponse = func(response *http.Response) error {
		assert.Equal(state(ts).t, http.MethodGet, response.Request.Method)
		response.Header.Del("X-Dekaf-Model")
		return nil
	}
	server := httptest.NewTLSServer(proxy)
	ts.Defer(server.Close)
	ts.Check(os.WriteFile(ts.MkAbs("ca.pem"), append(ca, certificate(server)...), 0o644))
	setenv(ts, map[string]string{"DEKAF_REGISTRY": server.URL, "DEKAF_CA_FILE": ts.MkAbs("ca.pem")})
}

func cmdCutIndex(ts *testscript.TestScript, _ []string) {
	pins := ts.ReadFile(filepath.Join(testkit.Root, "testenv/drivers/python/requirements.txt"))
	wheel := strings.Replace(strings.Fields(pins)[0], "==", "-", 1) + "-py3-none-any.whl"
	index := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) != ".whl" {
			fmt.Fprintf(w, `<!DOCTYPE html><a href="/%[1]s">%[1]s</a>`, wheel)
			return
		}
		w.Header().Set("Content-Length", "100000")
		fmt.Fprint(w, "PK")
	}))
	ts.Defer(index.Close)
	setenv(ts, map[string]string{
		"PIP_INDEX_URL": index.URL, "PIP_EXTRA_INDEX_URL": "", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.DevNull,
		"PIP_NO_CACHE_DIR": "1", "PIP_RETRIES": "0", "PIP_RESUME_RETRIES": "0", "WHEEL": wheel,
	})
}

func cmdFakeDocker(ts *testscript.TestScript, _ []string) {
	engine := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"Version": "0.0-fake"}`)
	}))
	ts.Defer(engine.Close)
	setenv(ts, map[string]string{"DOCKER_HOST": "tcp://" + engine.Listener.Addr().String(), "DOCKER_TLS_VERIFY": ""})
}

// uncached makes a client list the topics that a broker has now. By default it may answer from the last five seconds.
var uncached = kgo.MetadataMinAge(10 * time.Millisecond)
