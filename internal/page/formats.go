package page

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"verifydocs/internal/shell"
)

// generator is a program that builds pages from files that are not read as they are.
type generator string

// The generators, by the language that each reads.
const asciidoctor, sphinx generator = "AsciiDoc", "reStructuredText"

var generators = map[string]generator{".adoc": asciidoctor, ".asciidoc": asciidoctor, ".asc": asciidoctor, ".rst": sphinx}

func suffix(name string) string { return strings.ToLower(path.Ext(name)) }

// IsPage reports whether a file name is that of a page.
func IsPage(name string) bool { return IsMarkdown(name) || IsBuilt(name) }

// IsMarkdown reports whether a file name is that of a Markdown or MDX page.
func IsMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, suffix(name))
}

// IsBuilt reports whether a file name is that of a built page.
func IsBuilt(name string) bool { return suffix(name) == ".html" || suffix(name) == ".htm" }

// NeedsBuild reports whether a file name is that of a page which is read only once it is built.
func NeedsBuild(name string) bool { return generators[suffix(name)] != "" }

// IsSource reports whether a built page may come from a file of some name.
func IsSource(name string) bool { return IsMarkdown(name) || NeedsBuild(name) }

// Stem gives the name that a built page shares with its source: the file's name without its extension or, for an
// index, the name of its folder.
func Stem(name string) string {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if dir := path.Dir(name); dir != "." && (stem == "index" || stem == "_index" || stem == "README") {
		return path.Base(dir)
	}
	return stem
}

// Refuse says why a file cannot be read as a page, worded to follow the file's name in a sentence.
// For a file that [NeedsBuild], it also says how to check it.
func Refuse(name string) error {
	g, known := generators[suffix(name)]
	if !known {
		return errors.New("is not a .md, .mdx or .html file")
	}
	return fmt.Errorf("is %s, so check its built page: build it, then pass --docs site and name %s",
		g, strings.TrimSuffix(name, path.Ext(name))+".html")
}

// BuildCommand gives the command that builds, in the directory site, a file under dir that [NeedsBuild].
func BuildCommand(dir, name string) shell.Command {
	if dir = shell.Path(dir); generators[suffix(name)] == sphinx {
		return shell.Words("sphinx-build", dir, "site")
	}
	return shell.Words("asciidoctor", "-R", dir, "-D", "site", dir+"/"+name)
}

// Parse reads a page's file. The error is that of [Refuse], or a [*Refusal] for its encoding or for a limit.
func Parse(name string, content []byte) (*Page, error) {
	if !IsPage(name) {
		return nil, Refuse(name)
	}
	source, err := Decode(content)
	if err != nil {
		return nil, err
	}
	b := newBuilder(source)
	exceeded := withinLimits(func() {
		if IsBuilt(name) {
			readHTML(b)
		} else {
			readMarkdown(b, suffix(name) == ".mdx")
		}
	})
	if exceeded != nil {
		return nil, &Refusal{Line: b.lineAt(exceeded.offset), Reason: exceeded.reason}
	}
	b.endSection(max(1, len(b.lineStarts)))
	return b.Page, nil
}

// ParseOrBlank is Parse for a copy of a page that cannot be mended, as in stored results or an old commit.
// It gives a blank page for one that is refused.
func ParseOrBlank(name string, content []byte) *Page {
	parsed, err := Parse(name, content)
	if err != nil {
		parsed, _ = Parse("blank.md", nil)
	}
	return parsed
}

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
