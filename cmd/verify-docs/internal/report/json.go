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
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// encodeJSON writes the format's required lists as [] when empty, never as null.
func encodeJSON(run *model.Result) ([]byte, error) {
	out, sets := *run, run.Sets()
	out.Version, out.Problems, out.Claims = model.Version, lists.Map(run.Problems, storedProblem), []*model.Claim{}
	for _, c := range run.Claims {
		stored := *c
		stored.ByVersion = c.Statuses(sets)
		stored.Scenarios = append([]*model.Scenario{}, c.Scenarios...)
		out.Claims = append(out.Claims, &stored)
	}
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(out)
	return buf.Bytes(), err
}

// storedProblem appends a problem's advice to its detail, because readers of the stored format expect it there.
func storedProblem(p model.Problem) model.Problem {
	p.Detail = p.Details()
	return p
}

// readJSON opens saved results. Its errors read path:line: cause.
func readJSON(path string) (*model.Result, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var run model.Result
	var flags causeFlags
	if offset, refusal := decodeJSON(data, &run, &flags); refusal != "" {
		line := 1 + bytes.Count(data[:min(max(offset-1, 0), int64(len(data)))], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: %s", path, line, Plain(refusal))
	}
	migrate(&run, flags)
	return &run, nil
}

// decodeJSON fills run and flags, or gives a reason to refuse the data, found after reading offset bytes of it.
func decodeJSON(data []byte, run *model.Result, flags *causeFlags) (offset int64, refusal string) {
	if len(bytes.TrimSpace(data)) == 0 {
		return 0, "the file is empty; write results with --json"
	}
	// The version comes first, since a newer format may give other fields new types.
	var head struct {
		Version int `json:"version"`
	}
	err := json.Unmarshal(data, &head)
	if head.Version == model.Version {
		err = cmp.Or(json.Unmarshal(data, run), json.Unmarshal(data, flags))
	}
	syntax, _ := errors.AsType[*json.SyntaxError](err)
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case syntax != nil:
		return syntax.Offset, "not valid JSON: " + syntax.Error()
	case head.Version > model.Version:
		const newer = "results version %d is newer than this verify-docs, which reads version %d; upgrade it"
		return offsetOf(data, "version"), fmt.Sprintf(newer, head.Version, model.Version)
	case mismatch != nil && mismatch.Field == "":
		return mismatch.Offset, "not verify-docs results: found a JSON " + mismatch.Value + ", not an object"
	case mismatch != nil:
		return mismatch.Offset, fmt.Sprintf("%q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	case err != nil:
		return 0, err.Error()
	case head.Version < 1:
		return 0, `not verify-docs results: "version" must be 1`
	}
	return validate(run, data)
}

// validate refuses results with missing or unknown values, which would otherwise be read as a pass.
func validate(run *model.Result, data []byte) (offset int64, refusal string) {
	if run.Claims == nil {
		return 0, `not verify-docs results: there is no "claims" list`
	}
	for _, scope := range append([]model.Scope{run.Scope}, run.Parts...) {
		if s := scope.Shard; s != nil && (s.Index < 1 || s.Index > s.Of) {
			return offsetOf(data, "shard"), "there is no shard " + s.String()
		}
	}
	for i, c := range run.Claims {
		if c = cmp.Or(c, &model.Claim{}); !slices.Contains(view.Statuses, c.Status) {
			return offsetOf(data, "claims", i, "status"), fmt.Sprintf("%q is not the status of a claim", c.Status)
		}
		for j, s := range c.Scenarios {
			if s = cmp.Or(s, &model.Scenario{}); !s.Ran() && s.Status != model.NotRun {
				at := offsetOf(data, "claims", i, "scenarios", j, "status")
				return at, fmt.Sprintf("%q is not the status of a scenario", s.Status)
			}
		}
	}
	return 0, ""
}

// offsetOf follows a path of keys and indexes through valid JSON, and returns the
// offset just inside the last value on it that exists.
func offsetOf(data []byte, path ...any) int64 {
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
