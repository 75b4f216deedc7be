package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// encodeJSON writes the format's required lists as [] when empty, never as null.
func encodeJSON(run *model.Result) ([]byte, error) {
	out := *run
	out.Version = model.Version
	out.Claims = append([]*model.Claim{}, run.Claims...)
	sets := run.Sets()
	for i := range out.Claims {
		c := new(*out.Claims[i])
		out.Claims[i] = c
		c.ByVersion = c.Statuses(sets)
		c.Scenarios = append([]*model.Scenario{}, c.Scenarios...)
		for j := range c.Scenarios {
			c.Scenarios[j] = new(*c.Scenarios[j])
			if f := c.Scenarios[j].Failure; f != nil {
				f = new(*f)
				f.Differing, f.Blamed, c.Scenarios[j].Failure = f.Rows(), f.Ties(), f
			}
			if c.Scenarios[j].Clients == nil {
				c.Scenarios[j].Clients = []string{}
			}
		}
	}
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(out)
	return buf.Bytes(), err
}

// readJSON opens saved results. Its errors read path:line: cause.
func readJSON(path string) (*model.Result, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	run, fault := decodeJSON(data)
	if fault != nil {
		line := 1 + bytes.Count(data[:min(max(fault.offset-1, 0), int64(len(data)))], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: %s", path, line, Plain(fault.reason))
	}
	return run, nil
}

// A jsonFault is a reason to refuse a file, found after reading offset bytes of it.
type jsonFault struct {
	offset int64
	reason string
}

func decodeJSON(data []byte) (*model.Result, *jsonFault) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, &jsonFault{0, "the file is empty; write results with --json"}
	}
	// The version comes first, since a newer format may give other fields new types.
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, decodingFault(err)
	}
	if head.Version > model.Version {
		return nil, &jsonFault{locate(data, "version"), fmt.Sprintf(
			"results version %d is newer than this verify-docs, which reads version %d; upgrade it",
			head.Version, model.Version)}
	}
	if head.Version < 1 {
		return nil, &jsonFault{0, `not verify-docs results: "version" must be 1`}
	}
	var run model.Result
	if err := json.Unmarshal(data, &run); err != nil {
		return nil, decodingFault(err)
	}
	return &run, validate(&run, data)
}

func decodingFault(err error) *jsonFault {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &jsonFault{syntax.Offset, "not valid JSON: " + syntax.Error()}
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			reason := "not verify-docs results: found a JSON " + mismatch.Value + ", not an object"
			return &jsonFault{mismatch.Offset, reason}
		}
		return &jsonFault{mismatch.Offset, fmt.Sprintf("%q cannot be a JSON %s", mismatch.Field, mismatch.Value)}
	}
	return &jsonFault{0, err.Error()}
}

// validate refuses what would otherwise pass for a clean verdict.
func validate(run *model.Result, data []byte) *jsonFault {
	if run.Claims == nil {
		return &jsonFault{0, `not verify-docs results: there is no "claims" list`}
	}
	for _, scope := range append([]model.Scope{run.Scope}, run.Parts...) {
		if s := scope.Shard; s != nil && (s.Index < 1 || s.Index > s.Of) {
			return &jsonFault{locate(data, "shard"), fmt.Sprintf("there is no shard %d/%d", s.Index, s.Of)}
		}
	}
	for i, c := range run.Claims {
		if c = cmp.Or(c, &model.Claim{}); !slices.Contains(view.Statuses, c.Status) {
			at := locate(data, "claims", i, "status")
			return &jsonFault{at, fmt.Sprintf("%q is not the status of a claim", c.Status)}
		}
		for j, s := range c.Scenarios {
			if s = cmp.Or(s, &model.Scenario{}); !view.Ran(s) && s.Status != model.NotRun {
				at := locate(data, "claims", i, "scenarios", j, "status")
				return &jsonFault{at, fmt.Sprintf("%q is not the status of a scenario", s.Status)}
			}
		}
	}
	return nil
}

// locate follows a path of keys and indexes through valid JSON, and returns the
// offset just inside the last value on it that exists.
func locate(data []byte, path ...any) int64 {
	decoder := json.NewDecoder(bytes.NewReader(data))
	for _, want := range path {
		if _, err := decoder.Token(); err != nil {
			break
		}
		opened := decoder.InputOffset()
		if !seek(decoder, want) {
			return opened
		}
	}
	return decoder.InputOffset()
}

// seek advances to the value with the wanted key or index in the object or array just opened.
func seek(decoder *json.Decoder, want any) bool {
	_, byKey := want.(string)
	for i := 0; decoder.More(); i++ {
		var at any = i
		if byKey {
			at, _ = decoder.Token()
		}
		if at == want {
			return true
		}
		if decoder.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return false
}
