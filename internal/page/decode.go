package page

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Refusal is why a page or feature is not read. Its text is the end of a sentence about the file.
type Refusal struct {
	Line   int
	Reason string
}

func (r *Refusal) Error() string { return fmt.Sprintf("is refused at line %d: %s", r.Line, r.Reason) }

var lineEnd = regexp.MustCompile(`\r{0,2}\n|\r`)

// Decode turns the bytes of a page or feature into text, without a byte order mark and with LF line ends.
// It takes UTF-8, and UTF-16 with that mark. The error for anything else is a [*Refusal].
func Decode(content []byte) (string, error) {
	// Bad UTF-16 becomes U+FFFD and bad UTF-8 stays, so there is no error to handle.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	text := string(decoded)
	if strings.Contains(text, "\r") {
		text = lineEnd.ReplaceAllLiteralString(text, "\n")
	}
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text, nil
	}
	at := 0
	for r, size := utf8.DecodeRuneInString(text); r != 0 && (r != utf8.RuneError || size > 1); {
		at += size
		r, size = utf8.DecodeRuneInString(text[at:])
	}
	reason := fmt.Sprintf("byte 0x%02X is not UTF-8 text; save the file as UTF-8", text[at])
	return "", &Refusal{Line: 1 + strings.Count(text[:at], "\n"), Reason: reason}
}

// Lines cuts UTF-8 text into the lines that Decode counts, each with the end that it has.
func Lines(text string) []string {
	var lines []string
	start := 0
	for _, end := range lineEnd.FindAllStringIndex(text, -1) {
		lines, start = append(lines, text[start:end[1]]), end[1]
	}
	return append(lines, text[start:])
}
