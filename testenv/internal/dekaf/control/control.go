// Package control is the sandbox's HTTP interface to a Dekaf model: it creates
// topics, appends documents, and stages hand-offs, splits and resets.
//
// Every reply is JSON. There is no authentication, so the handler belongs on
// loopback, and it refuses what a web page could make a browser send.
package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/dekaf/codec"
)

const maxBody = 64 << 20

type control struct {
	server   *dekaf.Server
	defaults dekaf.TopicOptions

	mu     sync.Mutex
	topics map[string]*topic
}

// A route returns a status and a reply, or an error.
type route func(*http.Request) (int, any, error)

// methods are the routes of one path.
type methods map[string]route

// Handler serves the control routes. New topics start from defaults.
func Handler(server *dekaf.Server, defaults dekaf.TopicOptions) http.Handler {
	c := &control{server: server, defaults: defaults, topics: map[string]*topic{}}
	mux := http.NewServeMux()
	for path, routes := range map[string]methods{
		"/topics":                  {"GET": c.list},
		"/topics/{name}":           {"PUT": c.put, "GET": c.event(nil), "DELETE": c.delete},
		"/topics/{name}/documents": {"POST": c.appendDocuments},
		"/topics/{name}/flush":     {"POST": c.event(always((*dekaf.Topic).Flush))},
		"/topics/{name}/hand-off":  {"POST": c.event(handOff)},
		"/topics/{name}/recover":   {"POST": c.event(always((*dekaf.Topic).Recover))},
		"/topics/{name}/split":     {"POST": c.event(split)},
		"/topics/{name}/reset":     {"POST": c.event(reset)},
		"/topics/{name}/expire":    {"POST": c.event(expire)},
	} {
		mux.Handle(path, routes)
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		const hint = "start at /topics, and write a slash in a topic's name as %2F"
		writeError(w, refuse(http.StatusNotFound, "there is no route %s: %s", r.URL.Path, hint))
	})

	browsers := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A page whose own name resolves to loopback is not cross-origin.
		host := (&url.URL{Host: r.Host}).Hostname()
		switch {
		case browsers.Check(r) != nil || host != "127.0.0.1" && host != "localhost":
			const hint = "call 127.0.0.1 or localhost directly"
			writeError(w, refuse(http.StatusForbidden, "requests from other sites are refused: %s", hint))
		case r.ContentLength > maxBody:
			writeError(w, &http.MaxBytesError{Limit: maxBody})
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxBody)
			mux.ServeHTTP(w, r)
		}
	})
}

func (m methods) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route := m[r.Method]
	if route == nil {
		allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
		w.Header().Set("Allow", allowed)
		writeError(w, refuse(http.StatusMethodNotAllowed, "%s takes %s, not %s", r.URL.Path, allowed, r.Method))
		return
	}
	status, reply, err := route(r)
	if err != nil {
		writeError(w, err)
		return
	}
	write(w, status, reply)
}

// A refusal is an error with a status other than 400.
type refusal struct {
	error
	status int
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

func writeError(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	reply := struct {
		Error string `json:"error"`
		Line  int    `json:"line,omitempty"`
		Field string `json:"field,omitempty"`
	}{Error: err.Error()}

	if refused, ok := errors.AsType[refusal](err); ok {
		status = refused.status
	}
	if fault, ok := errors.AsType[*codec.Error](err); ok {
		reply.Line, reply.Field = fault.Line, fault.Field
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status, reply.Error = http.StatusRequestEntityTooLarge, "the body is over 64 MiB: send it in parts"
	}
	write(w, status, reply)
}

func write(w http.ResponseWriter, status int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply)
}

// readBody returns a body as UTF-8. Windows tools put a byte order mark first,
// and some write UTF-16.
func readBody(r *http.Request) ([]byte, error) {
	return io.ReadAll(transform.NewReader(r.Body, unicode.BOMOverride(transform.Nop)))
}

// readQuery fills in the parameters that a route takes, all of them whole
// numbers, and refuses any other.
func readQuery(r *http.Request, into map[string]*int64) error {
	for name, values := range r.URL.Query() {
		if into[name] == nil {
			return fmt.Errorf("this route has no parameter %q", name)
		}
		bits := 63
		if name == "partition" {
			bits = 31
		}
		n, err := strconv.ParseUint(values[0], 10, bits)
		if err != nil || len(values) > 1 {
			return fmt.Errorf("%s must be one whole number from 0 up, not %q", name, strings.Join(values, ","))
		}
		*into[name] = int64(n)
	}
	return nil
}
