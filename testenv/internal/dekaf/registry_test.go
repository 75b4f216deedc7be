package dekaf

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// askRegistry sends a request such as "GET /subjects".
func askRegistry(t *testing.T, e Endpoint, request string) (status int, body string) {
	t.Helper()
	method, path, _ := strings.Cut(request, " ")
	req, err := http.NewRequestWithContext(t.Context(), method, e.Registry+path, nil)
	require.NoError(t, err)
	req.SetBasicAuth(e.Username, e.Password)
	transport := &http.Transport{DisableKeepAlives: true}
	if e.CA != nil {
		transport.TLSClientConfig = trust(t, e)
	}
	resp, err := transport.RoundTrip(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	assert.Equal(t, Version, resp.Header.Get(ModelHeader))
	text, err := io.ReadAll(resp.Body)
	require.NoError(t, err)
	return resp.StatusCode, string(text)
}

func TestRegistryRoutes(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	_, err := s.CreateTopic(t.Context(), "twin", TopicOptions{Schema: strings.ReplaceAll(defaultSchema, ",", ",\n")})
	require.NoError(t, err)
	schema, err := json.Marshal(`{"fields":[{"name":"id","type":"string"},{"name":"value","type":"string"}],"name":"root","type":"record"}`)
	require.NoError(t, err)
	version := `{"id":2,"schemaType":"AVRO","version":1,"schema":` + string(schema)

	byName := s.Endpoint(true)
	byName.Registry = strings.Replace(byName.Registry, host, "localhost", 1)
	for _, e := range []Endpoint{s.Endpoint(false), s.Endpoint(true), byName} {
		for path, want := range map[string]string{
			"/subjects": `["acme/orders-key","acme/orders-value","twin-key","twin-value"]`,
			"/subjects/acme%2Forders-value/versions/latest": version + `,"subject":"acme/orders-value"}`,
			"/subjects/twin-value/versions/latest":          version + `,"subject":"twin-value"}`,
			"/schemas/ids/2":                                `{"schema":` + string(schema) + `}`,
		} {
			status, body := askRegistry(t, e, "GET "+path)
			assert.Equal(t, http.StatusOK, status)
			assert.JSONEq(t, want, body)
		}
		_, body := askRegistry(t, e, "GET /subjects/twin-key/versions/latest")
		assert.Contains(t, body, "_flow_key")
	}
}

func TestRegistryRefusals(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	e := s.Endpoint(false)
	for request, want := range map[string]int{
		"GET /subjects/missing-value/versions/latest": http.StatusBadRequest,
		"GET /subjects/acme%2Forders/versions/latest": http.StatusBadRequest,
		"GET /schemas/ids/0":                          http.StatusBadRequest,
		"GET /schemas/ids/3":                          http.StatusBadRequest,
		"GET /schemas/ids/x":                          http.StatusBadRequest,
		"GET /config":                                 http.StatusNotFound,
		"POST /subjects":                              http.StatusMethodNotAllowed,
	} {
		status, _ := askRegistry(t, e, request)
		assert.Equal(t, want, status, request)
	}

	e.Password = "wrong"
	status, body := askRegistry(t, e, "GET /subjects")
	assert.Equal(t, http.StatusUnauthorized, status)
	assert.Equal(t, "Invalid username or password\n", body)
}
