package testenv

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSandboxWithTLS(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, stdout := io.Pipe()
	go func() { stdout.CloseWithError(ServeSandbox(ctx, SandboxOptions{TLS: true}, stdout, io.Discard)) }()

	lines := bufio.NewReader(output)
	line, err := lines.ReadBytes('\n')
	require.NoError(t, err)
	var details map[string]string
	require.NoError(t, json.Unmarshal(line, &details))

	ca, err := os.ReadFile(details["ca"])
	require.NoError(t, err)
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	require.True(t, config.RootCAs.AppendCertsFromPEM(ca))
	kafka, err := tls.Dial("tcp", details["bootstrap"], config)
	require.NoError(t, err)
	defer kafka.Close()

	call := func(method, url string) string {
		req, err := http.NewRequestWithContext(ctx, method, url, nil)
		require.NoError(t, err)
		req.SetBasicAuth(details["username"], details["password"])
		resp, err := (&http.Transport{TLSClientConfig: config, DisableKeepAlives: true}).RoundTrip(req)
		require.NoError(t, err)
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		require.NoError(t, err)
		return string(body)
	}
	assert.Contains(t, call(http.MethodPut, details["control"]+"/topics/orders"), `"epoch":1`)
	assert.JSONEq(t, `["orders-key","orders-value"]`, call(http.MethodGet, details["registry"]+"/subjects"))

	stop()
	rest, err := io.ReadAll(lines)
	require.NoError(t, err, "a stop is no error")
	assert.Empty(t, rest)
	assert.NoFileExists(t, details["ca"])
}

func TestSandboxRefusesAnUnusablePort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()

	for port, want := range map[int]string{
		taken.Addr().(*net.TCPAddr).Port: taken.Addr().String(),
		-1:                               "from 1 to 65535",
		65536:                            "from 1 to 65535",
	} {
		assert.ErrorContains(t, ServeSandbox(t.Context(), SandboxOptions{Port: port}, io.Discard, io.Discard), want)
	}
}
