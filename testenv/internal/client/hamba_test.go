package client

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

func recordOf(fieldType string) string {
	return `{"type": "record", "name": "R", "fields": [{"name": "f", "type": ` + fieldType + `}]}`
}

func TestHambaIsNeverGivenWhatWouldEndTheProcess(t *testing.T) {
	endless := binary.AppendVarint(nil, math.MaxInt64)
	for name, c := range map[string]struct {
		schema string
		data   []byte
		blame  history.Kind
		says   string
	}{
		"an endless array": {recordOf(`{"type": "array", "items": "null"}`), endless, history.Gap, "over 100000 parts"},
		"an endless map":   {recordOf(`{"type": "map", "values": "long"}`), endless, history.Gap, "does not fit"},
		"an endless chain": {recordOf(`"R"`), []byte{0}, history.Gap, "nested over 200"},
		"a huge field":     {recordOf(`{"type": "fixed", "name": "F", "size": 1e12}`), []byte{0}, history.Gap, "fixed"},
		"a huge schema":    {strings.Repeat(" ", 9<<20), []byte{0}, history.Gap, "bytes"},
		"a huge string":    {recordOf(`"string"`), endless, history.Own, "MaxByteSliceSize"},
	} {
		registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(map[string]string{"schema": c.schema})
		}))
		t.Cleanup(registry.Close)
		framed := append([]byte{0, 0, 0, 0, 1}, c.data...)
		for _, reply := range []driver.Event{
			decodeIn(t, hamba, driver.Request{Schema: c.schema, Value: c.data}),
			decodeIn(t, hambaRegistry, driver.Request{Registry: &driver.Registry{URL: registry.URL}, Value: framed}),
		} {
			assert.Equal(t, c.blame, reply.Blame, name)
			assert.Contains(t, reply.Error, c.says, name)
		}
	}
}

func TestHambaResolvesNoRecursiveSchema(t *testing.T) {
	request := driver.Request{Schema: recordOf(`["null", "R"]`), Value: []byte{0}}
	assert.Empty(t, decodeIn(t, hamba, request).Error)
	request.Reader = request.Schema
	assert.Equal(t, history.Gap, decodeIn(t, hamba, request).Blame)
}

func decodeIn(t *testing.T, decoder Client, r driver.Request) driver.Event {
	r.Op = driver.Decode
	d, err := decoder.start(t.Context(), nil)
	require.NoError(t, err)
	reply, err := d.Call(t.Context(), r, nil)
	require.NoError(t, err)
	return reply
}
