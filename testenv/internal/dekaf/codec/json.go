package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// Unmarshal reads exactly one JSON object, keeping every digit of its numbers.
// It refuses members that a struct lacks.
func Unmarshal(text []byte, into any) *Error {
	start := len(text) - len(bytes.TrimLeft(text, " \t\r\n"))
	if !bytes.HasPrefix(text[start:], []byte("{")) {
		return &Error{Line: lineAt(text, start), Reason: "expected a JSON object"}
	}
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	dec.DisallowUnknownFields()
	err := dec.Decode(into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &Error{Line: lineAt(text, int(syntax.Offset)-1), Reason: "not valid JSON: " + syntax.Error()}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return &Error{Line: lineAt(text, int(wrong.Offset)-1), Field: wrong.Field, Reason: "cannot be this JSON " + wrong.Value}
	}
	switch rest := bytes.TrimSpace(text[dec.InputOffset():]); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &Error{Line: lineAt(text, len(bytes.TrimRight(text, "\r\n"))), Reason: "not valid JSON: the object is not closed"}
	case err != nil:
		return &Error{Reason: strings.TrimPrefix(err.Error(), "json: ")}
	case len(rest) > 0:
		return &Error{Line: lineAt(text, bytes.LastIndex(text, rest)), Reason: "not valid JSON: more follows the object"}
	}
	return nil
}

// Marshal returns the compact JSON of a tree that was itself read from JSON,
// and so cannot fail.
func Marshal(tree any) []byte {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(tree)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n"))
}
