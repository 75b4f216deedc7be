package tools

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"verifydocs/internal/blame"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnIntelMacGetsAnOlderCryptography(t *testing.T) {
	b := Box{Files: os.DirFS("../../drivers")}
	pins := b.file("python/requirements.txt")
	assert.Equal(t, pins, b.basePins("darwin/arm64"))
	want := strings.Replace(pins, "cryptography=="+pinnedIn(pins, "cryptography"), "cryptography==48.0.1", 1)
	assert.Equal(t, want, b.basePins("darwin/amd64"))
}

func TestAPinWithNoWheelIsNotBuilt(t *testing.T) {
	if _, err := Python.Check(t.Context()); err != nil {
		t.Skip(err)
	}
	index := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.NotContains(t, r.URL.Path, ".tar.gz", "pip fetched the source")
		for _, name := range []string{"cryptography-1-py3-none-any.whl", "cryptography-2.tar.gz"} {
			fmt.Fprintf(w, `<!DOCTYPE html><a href="/%[1]s">%[1]s</a>`, name)
		}
	}))
	defer index.Close()
	for name, value := range map[string]string{
		"VERIFY_DOCS_CACHE": t.TempDir(), "PIP_INDEX_URL": index.URL, "PIP_EXTRA_INDEX_URL": "", "PIP_FIND_LINKS": "",
		"PIP_CONFIG_FILE": os.DevNull, "PIP_NO_CACHE_DIR": "1",
	} {
		t.Setenv(name, value)
	}
	b := Box{Files: fstest.MapFS{"python/requirements.txt": {Data: []byte("cryptography==2\n")}}, Notify: t.Logf}
	_, err := b.Venv(t.Context())
	missing, ok := errors.AsType[*blame.Unavailable](err)
	require.True(t, ok, "%v", err)
	assert.Regexp(t, `^cryptography==\S+ has no wheel for this Python`, missing.Reason)
}
