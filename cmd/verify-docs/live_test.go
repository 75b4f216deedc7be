package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
)

type liveSandbox struct{ Bootstrap, Registry, Control, Username, Password, CA string }

func (s liveSandbox) send(t *testing.T, method, path, body string) string {
	request, err := http.NewRequestWithContext(t.Context(), method, s.Control+path, strings.NewReader(body))
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Less(t, response.StatusCode, 300)
	var reply json.RawMessage
	require.NoError(t, json.NewDecoder(response.Body).Decode(&reply))
	return string(reply)
}

// liveRepo is an empty directory whose DEKAF_* variables lead to a sandbox with private data in it.
func liveRepo(t *testing.T, flags ...string) (*repo, liveSandbox) {
	serving := newRepo(t).start(append([]string{"sandbox", "--tls"}, flags...)...)
	var s liveSandbox
	require.Eventually(t, func() bool { return json.Unmarshal([]byte(contents(serving.stdout)), &s) == nil }, patience, poll)
	s.send(t, "PUT", "/topics/orders", "")
	s.send(t, "POST", "/topics/orders/documents", strings.Repeat(`{"id":"private-key","value":"private-value"}`+"\n", 5000))
	r := newRepo(t)
	r.env = []string{"DEKAF_BOOTSTRAP=" + s.Bootstrap, "DEKAF_REGISTRY=" + s.Registry, "DEKAF_USERNAME=" + s.Username,
		"DEKAF_PASSWORD=" + s.Password, "DEKAF_TOPIC=orders", "DEKAF_CA_FILE=" + s.CA}
	return r, s
}

func (r *repo) liveStatuses() map[results.Status]int {
	count := map[results.Status]int{}
	for _, claim := range r.results().Claims {
		if len(claim.Scenarios) > 0 && !claim.Scenarios[0].LeftOut {
			count[claim.Status]++
		}
	}
	return count
}

func TestLiveOnASandboxIsStillTheModel(t *testing.T) {
	r, s := liveRepo(t)
	before := s.send(t, "GET", "/topics/orders", "")
	out := r.exits(0, "--live", "--json", "results.json")
	assert.NotContains(t, out, "Kafka: ")
	assert.Equal(t, map[results.Status]int{results.Modelled: 6}, r.liveStatuses())
	assert.Equal(t, before, s.send(t, "GET", "/topics/orders", ""))
}

func TestLiveCountsAsVerifiedWhereNothingSaysModel(t *testing.T) {
	r, s := liveRepo(t)
	target, err := url.Parse(s.Registry)
	require.NoError(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(contents(s.CA)))
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	proxy.ModifyResponse = func(response *http.Response) error {
		assert.Equal(t, http.MethodGet, response.Request.Method)
		response.Header.Del("X-Dekaf-Model")
		return nil
	}
	disguise := httptest.NewTLSServer(proxy)
	defer disguise.Close()
	r.write("ca.pem", contents(s.CA)+string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: disguise.Certificate().Raw})))
	r.env = append(r.env, "DEKAF_REGISTRY="+disguise.URL, "DEKAF_CA_FILE="+filepath.Join(r.dir, "ca.pem"))

	r.exits(0, "--live", "--json", "results.json")
	assert.Equal(t, map[results.Status]int{results.Verified: 6}, r.liveStatuses())
	assert.Equal(t, "dekaf-live", r.ran()[0].Broker)
}

func TestLiveFailsOnAnEndpointThatDiffersAndLeaksNothing(t *testing.T) {
	r, s := liveRepo(t, "--skip-mid-document")
	out := r.exits(1, "--live", "--json", "results.json", "--junit", "junit.xml", "--site", "site")
	assert.Contains(t, out, "observed: first record: a later one")
	written := out + r.sh("cat results.json junit.xml; find site -name '*.html' -exec cat {} +")
	for _, secret := range []string{s.Password, s.Username, "private-"} {
		assert.NotContains(t, written, secret)
	}
}

func TestLiveThatCannotReadIsNotRun(t *testing.T) {
	r, _ := liveRepo(t)
	good := r.env
	r.env = append(good[:len(good):len(good)], "DEKAF_PASSWORD=not-the-token")
	out := r.exits(3, "--live")
	assert.Contains(t, out, "refuses DEKAF_USERNAME and DEKAF_PASSWORD")
	assert.NotContains(t, out, "not-the-token")

	r.env = append(good, "DEKAF_TOPIC=other")
	assert.Contains(t, r.exits(3, "--live"), "cannot read DEKAF_TOPIC")
}
