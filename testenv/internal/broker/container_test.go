package broker_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/testcontainers/testcontainers-go"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/tools"
)

var box = tools.Box{Files: os.DirFS("../../drivers"), Notify: func(string, ...any) {}}

func TestTheDefaultImageHasTheLocalBrokersRelease(t *testing.T) {
	assert.Equal(t, "apache/kafka:"+box.Pinned(tools.PinsNamed("kafka")[0]), broker.DefaultImage)
}

// testcontainers reads its settings once, so this is the only test here that may use it.
func TestTheReaperOfAUsersOwnTestsIsNotTakenForTheImage(t *testing.T) {
	engine := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Query().Get("name"), "reaper"):
			http.Error(w, "no reaper here", http.StatusForbidden)
		case path.Base(r.URL.Path) == "networks":
			fmt.Fprint(w, `[{"Name": "bridge"}]`)
		case strings.HasSuffix(r.URL.Path, "/containers/json"):
			fmt.Fprint(w, `[]`)
		default:
			fmt.Fprint(w, `{"Id": "0123456789abcdef", "Config": {}}`)
		}
	}))
	defer engine.Close()
	for name, value := range map[string]string{
		"DOCKER_HOST": "tcp://" + engine.Listener.Addr().String(), "DOCKER_TLS_VERIFY": "", "HOME": t.TempDir(),
		"TESTCONTAINERS_HOST_OVERRIDE": "127.0.0.1", "TESTCONTAINERS_RYUK_DISABLED": "false",
	} {
		t.Setenv(name, value)
	}
	testcontainers.ReadConfig()
	_, err := broker.PrepareContainer(t.Context(), box, "")
	assert.ErrorContains(t, err, "turned on testcontainers' reaper, which does not start")
	assert.ErrorContains(t, err, "no reaper here")
}
