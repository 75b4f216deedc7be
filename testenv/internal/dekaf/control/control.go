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
	"math"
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

// A route is one method of one path.
type route struct {
	// takes has the route's query parameters, all whole numbers, with their defaults. If nil, the query is not checked.
	takes numbers
	// serve gives the reply. A nil reply is replaced by the topic's state.
	serve func(*call) (reply any, err error)
}

type numbers map[string]int64

// A call is one request, with the topic and the parameters that it names.
type call struct {
	*control
	*http.Request
	topic   *dekaf.Topic
	numbers numbers
	status  int
}

type control struct {
	server   *dekaf.Server
	defaults dekaf.TopicOptions
	changing sync.Mutex // held while a topic is created, changed or deleted
}

// routes are by path and method.
var routes = map[string]map[string]route{
	"/topics":                  {"GET": {nil, list}},
	"/topics/{name}":           {"PUT": {numbers{}, put}, "GET": {nil, show}, "DELETE": {nil, remove}},
	"/topics/{name}/documents": {"POST": {numbers{"partition": dekaf.ByKey}, appendDocuments}},
	"/topics/{name}/flush":     {"POST": {numbers{}, always((*dekaf.Topic).Flush)}},
	"/topics/{name}/hand-off":  {"POST": {nil, handOff}},
	"/topics/{name}/recover":   {"POST": {numbers{}, always((*dekaf.Topic).Recover)}},
	"/topics/{name}/split":     {"POST": {numbers{"partition": 0}, split}},
	"/topics/{name}/reset":     {"POST": {numbers{}, reset}},
	"/topics/{name}/expire":    {"POST": {numbers{"partition": 0, "before": math.MaxInt64}, expire}},
}

// Handler serves the control routes. New topics start from defaults.
func Handler(server *dekaf.Server, defaults dekaf.TopicOptions) http.Handler {
	defaults.Journals = 1
	shared := &control{server: server, defaults: defaults}
	mux := http.NewServeMux()
	for path, methods := range routes {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			c := &call{control: shared, Request: r, status: http.StatusOK}
			if route, ok := methods[r.Method]; !ok {
				allowed := strings.Join(slices.Sorted(maps.Keys(methods)), ", ")
				w.Header().Set("Allow", allowed)
				writeError(w, refuse(http.StatusMethodNotAllowed, "%s takes %s, not %s", r.URL.Path, allowed, r.Method))
			} else if reply, err := c.answer(route); err != nil {
				writeError(w, err)
			} else {
				write(w, c.status, reply)
			}
		})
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

func (c *call) answer(route route) (reply any, err error) {
	if name := c.PathValue("name"); name != "" && c.Method != http.MethodPut && !c.find() {
		return nil, refuse(http.StatusNotFound, "there is no topic %q: create it with PUT", name)
	}
	if err := c.readQuery(route.takes); err != nil {
		return nil, err
	}
	if reply, err = route.serve(c); reply == nil && err == nil {
		reply = stateOf(c.topic)
	}
	return reply, err
}

// find looks up the topic that the path names. Unlike a Kafka client, it may not use the name's strict form (.2F).
func (c *call) find() bool {
	c.topic = c.server.Topic(c.PathValue("name"))
	return c.topic != nil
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
func (c *call) readBody() ([]byte, error) {
	return io.ReadAll(transform.NewReader(c.Body, unicode.BOMOverride(transform.Nop)))
}

// readQuery reads the parameters that a route takes, and refuses any other.
func (c *call) readQuery(takes numbers) error {
	if takes == nil {
		return nil
	}
	c.numbers = maps.Clone(takes)
	for name, values := range c.URL.Query() {
		if _, ok := takes[name]; !ok {
			return fmt.Errorf("this route has no parameter %q", name)
		}
		n, err := strconv.ParseUint(values[0], 10, 63)
		if err != nil || len(values) > 1 || name == "partition" && n > math.MaxInt32 {
			return fmt.Errorf("%s must be one whole number from 0 up, not %q", name, strings.Join(values, ","))
		}
		c.numbers[name] = int64(n)
	}
	return nil
}

func (c *call) partition() int32 { return int32(c.numbers["partition"]) }
