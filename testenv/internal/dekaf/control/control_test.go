package control

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"verifydocs/testenv/internal/dekaf"
)

const (
	document   = `{"id":"a","value":"01234567890123456789012"}` // 101 bytes in a journal
	longSchema = `{"type":"record","name":"root","fields":[{"name":"n","type":"long"},{"name":"shop","type":"string"}]}`
)

type sandbox struct {
	t       *testing.T
	handler http.Handler
}

func start(t *testing.T) sandbox {
	server, err := dekaf.Start(dekaf.Options{})
	require.NoError(t, err)
	t.Cleanup(server.Close)
	return sandbox{t, Handler(server, dekaf.TopicOptions{SkipMidDocument: true})}
}

// request words a call such as "PUT /topics/a".
func request(call string, body io.Reader) *http.Request {
	method, path, _ := strings.Cut(call, " ")
	return httptest.NewRequest(method, "http://127.0.0.1"+path, body)
}

func (s sandbox) send(r *http.Request, status int) string {
	s.t.Helper()
	w := httptest.NewRecorder()
	s.handler.ServeHTTP(w, r)
	assert.Equal(s.t, status, w.Code, "%s %s: %s", r.Method, r.URL, w.Body)
	assert.Equal(s.t, "application/json", w.Header().Get("Content-Type"))
	return w.Body.String()
}

func (s sandbox) do(call, body string, status int) string {
	s.t.Helper()
	return s.send(request(call, strings.NewReader(body)), status)
}

func TestEvents(t *testing.T) {
	s := start(t)
	const path, empty = "/topics/acme%2Forders", `{"earliest":0,"latest":0,"head":0}`
	assert.JSONEq(t, `{"topic":"acme/orders","epoch":1,"partitions":[`+empty+`]}`, s.do("PUT "+path, "", 201))

	for _, step := range []struct{ route, body, want string }{
		{"documents", document, `"offsets":{"0":[100]}`},
		{"flush", "", `"latest":173,"head":173`},
		{"documents", document + "\n" + document, `"offsets":{"0":[273,374]}`},
		{"hand-off", "", `"latest":173,"head":447`},
		{"recover", "", `"latest":447,"head":447`},
		{"hand-off?at=next-fetch", "", `"latest":447,"head":447`},
		{"hand-off?replicas=disagree", "", `"latest":447,"head":447`},
		{"hand-off?replicas=random&listing=late", "", `"latest":0,"head":447`},
		{"recover", "", `"latest":447,"head":447`},
		{"expire?before=172", "", `"earliest":0`},
		{"expire?before=173", "", `"earliest":173`},
		{"documents", document, `"latest":620,"head":620`},
		{"split", "", `"head":620},` + empty + `]`},
		{"documents?partition=1", document, `"offsets":{"1":[100]}`},
		{"split?partition=1", "", `"head":173},` + empty + `]`},
		{"hand-off", "", `"latest":447,"head":620},{"earliest":0,"latest":0,"head":173}`},
		{"documents?partition=0", document, `"latest":793,"head":793,"gap":{"from":447,"to":620}}`},
		{"documents?partition=1", document, `"latest":-1,"head":346,"gap":{"from":0,"to":173}}`},
		{"reset", "", `"epoch":2,"partitions":[` + empty + "," + empty + "," + empty + `]`},
	} {
		assert.Contains(t, s.do("POST "+path+"/"+step.route, step.body, 200), step.want, step.route)
	}
	assert.JSONEq(t, "["+s.do("GET "+path, "", 200)+"]", s.do("GET /topics", "", 200))

	s.do("DELETE "+path, "", 200)
	assert.JSONEq(t, `[]`, s.do("GET /topics", "", 200))
	assert.Contains(t, s.do("PUT "+path, "", 201), `"epoch":1`)
}

func TestSettings(t *testing.T) {
	base := dekaf.TopicOptions{Journals: 1, SkipMidDocument: true}
	for body, want := range map[string]dekaf.TopicOptions{
		" \n":      base,
		longSchema: {Journals: 1, SkipMidDocument: true, Schema: longSchema},
		`{"schema":` + longSchema + `,"key":"n"}`: {Journals: 1, SkipMidDocument: true, Schema: longSchema, Key: []string{"n"}},
		`{"schema":"{}","key":["a","b"]}`:         {Journals: 1, SkipMidDocument: true, Schema: "{}", Key: []string{"a", "b"}},
		`{"journals":3,"skip_mid_document":false,"deletions":"cdc","strict_topic_names":true,"not_ready":true}`: {
			Journals: 3, CDCDeletions: true, StrictNames: true, NotReady: true,
		},
	} {
		got, err := applySettings([]byte(body), base)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestBadPutCreatesNothing(t *testing.T) {
	s := start(t)
	const badSchema = "{\"type\":\"record\",\"name\":\"root\",\"fields\":[\n{\"name\":\"n\",\"type\":\"lung\"}]}"
	for body, want := range map[string]string{
		badSchema:                            `"line":2,"field":"n"`,
		"{\n\n\"schema\":" + badSchema + "}": `"line":4,"field":"n"`,
		"{\n\"journal\":2}":                  `"line":2,"field":"journal"`,
		"{\n\"journals\" 2}":                 `line 2: not valid JSON`,
		`{"journals":0}`:                     `"field":"journals"`,
		`{"journals":5000}`:                  `1 to 1024 journals`,
		`{"key":"missing"}`:                  `"field":"missing"`,
		`{"key":1}`:                          `"field":"key"`,
		`{"deletions":"soft"}`:               `"field":"deletions"`,
		`{"not_ready":"yes"}`:                `"field":"not_ready"`,
		`null`:                               `expected a JSON object`,
	} {
		assert.Contains(t, s.do("PUT /topics/a", body, 400), want)
	}
	s.do("GET /topics/a", "", 404)
}

func TestRepeatedPutKeepsData(t *testing.T) {
	s := start(t)
	const settings = `{"schema":` + longSchema + `,"journals":2}`
	s.do("PUT /topics/a", settings, 201)
	s.do("POST /topics/a/documents", `{"n":1,"shop":"x"}`, 200)
	before := s.do("POST /topics/a/split", "", 200)

	assert.Equal(t, before, s.do("PUT /topics/a", settings, 200))
	assert.Equal(t, before, s.do("PUT /topics/a", "", 200))
	s.do("PUT /topics/a", `{"journals":1}`, 409)
	s.do("PUT /topics/a", `{"key":"missing"}`, 400)
	s.do("POST /topics/a/documents", `{"n":1}`, 400)

	assert.Equal(t, before, s.do("PUT /topics/a", strings.Replace(longSchema, `"string"`, `["string","null"]`, 1), 200))
	s.do("POST /topics/a/documents", `{"n":1}`, 200)
}

func TestBadDocumentAppendsNothing(t *testing.T) {
	s := start(t)
	before := s.do("PUT /topics/a", "", 201)
	assert.JSONEq(t, `{"error":"line 3: field \"value\": expected a string, got 1","line":3,"field":"value"}`,
		s.do("POST /topics/a/documents", document+"\n\n"+`{"id":"a","value":1}`, 400))
	assert.Contains(t, s.do("POST /topics/a/documents", "\n", 400), "no documents")
	assert.Equal(t, before, s.do("GET /topics/a", "", 200))
}

func TestWindowsText(t *testing.T) {
	text := document + "\r\n\r\n" + document
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, body := range []string{text, "\ufeff" + text + "\r\n", utf16} {
		s := start(t)
		s.do("PUT /topics/a", "\ufeff{}", 201)
		assert.Contains(t, s.do("POST /topics/a/documents", body, 200), `"offsets":{"0":[100,201]}`)
	}
}

func TestWrongCalls(t *testing.T) {
	s := start(t)
	before := s.do("PUT /topics/a", "", 201)
	for call, status := range map[string]int{
		"POST /topics/b/documents":                      404,
		"POST /topics/b/flush":                          404,
		"DELETE /topics/b":                              404,
		"PUT /topics/acme/orders":                       404,
		"GET /topics/a/reset":                           405,
		"PUT /topics/a%20b":                             400,
		"PUT /topics/b?journals=2":                      400,
		"POST /topics/a/documents?partition=1":          400,
		"POST /topics/a/documents?partition=-1":         400,
		"POST /topics/a/documents?partition=4294967296": 400,
		"POST /topics/a/split?partition=1":              400,
		"POST /topics/a/expire?partition=1":             400,
		"POST /topics/a/expire?before=x":                400,
		"POST /topics/a/reset?partition=0":              400,
		"POST /topics/a/hand-off?partition=0":           400,
		"POST /topics/a/hand-off?replicas=2":            400,
	} {
		body := document
		if strings.HasPrefix(call, "PUT") {
			body = ""
		}
		assert.Contains(t, s.do(call, body, status), `"error"`)
	}
	assert.JSONEq(t, "["+before+"]", s.do("GET /topics", "", 200))
}

func TestOversizedBody(t *testing.T) {
	s := start(t)
	before := s.do("PUT /topics/a", "", 201)

	declared := request("POST /topics/a/documents", iotest.ErrReader(assert.AnError))
	declared.ContentLength = maxBody + 1
	assert.Contains(t, s.send(declared, 413), "64 MiB", "without being read")

	chunked := io.MultiReader(strings.NewReader(document), strings.NewReader(strings.Repeat("\n", maxBody)))
	s.send(request("POST /topics/a/documents", chunked), 413)
	assert.Equal(t, before, s.do("GET /topics/a", "", 200))
}

func TestRequestsFromOtherSitesAreRefused(t *testing.T) {
	s := start(t)
	before := s.do("PUT /topics/a", "", 201)
	for _, disguise := range []func(*http.Request){
		func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
		func(r *http.Request) { r.Header.Set("Origin", "https://example.com") },
		func(r *http.Request) { r.Host = "example.com:8080" },
	} {
		r := request("POST /topics/a/reset", nil)
		disguise(r)
		s.send(r, 403)
	}
	assert.Equal(t, before, s.do("GET /topics/a", "", 200))
}
