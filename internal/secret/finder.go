package secret

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// finder finds one value in texts.
type finder struct {
	// long and brief match the value and each of its lines, by their length.
	long, brief []*regexp.Regexp
	// encoded is the value in base64.
	encoded []string
	// parts has every stretch of the value, as it is and as it is commonly quoted.
	parts map[string]bool
}

// finders holds the finder of each value.
var finders sync.Map

func finderOf(value string) *finder {
	if f, made := finders.Load(value); made {
		return f.(*finder)
	}
	f := &finder{parts: map[string]bool{}}
	whole := strings.TrimSpace(value)
	pieces := []string{whole}
	for line := range strings.Lines(whole) {
		// A line such as "}," tells nothing of the value.
		if line = strings.TrimSpace(line); strings.ContainsFunc(line, isWordy) && !slices.Contains(pieces, line) {
			pieces = append(pieces, line)
		}
	}
	for _, piece := range pieces {
		if utf8.RuneCountInString(piece) >= shortest {
			f.long = append(f.long, spellings(piece))
		} else if piece != "" {
			f.brief = append(f.brief, spellings(piece))
		}
	}
	if utf8.RuneCountInString(whole) >= shortest {
		f.encoded = slices.Concat(inBase64(value), inBase64(whole))
		quoted := strconv.QuoteToASCII(whole)
		for _, form := range slices.Concat(pieces, f.encoded, []string{quoted[1 : len(quoted)-1]}) {
			for i := range len(form) - stretch + 1 {
				if part := form[i : i+stretch]; strings.ContainsFunc(part, isWordy) {
					f.parts[part] = true
				}
			}
		}
	}
	finders.Store(value, f)
	return f
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (f *finder) whole(text string) (found []span) {
	for _, pattern := range f.long {
		found = append(found, pattern.FindAllStringIndex(text, -1)...)
	}
	for _, form := range f.encoded {
		found = append(found, occurrences(text, form)...)
	}
	return found
}

func (f *finder) stretches(text string) (found []span) {
	for i := range len(text) - stretch + 1 {
		if f.parts[text[i:i+stretch]] {
			found = append(found, span{i, i + stretch})
		}
	}
	return found
}

// short finds a short value, except among the digits of a longer number.
func (f *finder) short(text string) (found []span) {
	isDigit := func(i int) bool { return i >= 0 && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	inNumber := func(at span) bool {
		return strings.Trim(text[at[0]:at[1]], "0123456789") == "" && (isDigit(at[0]-1) || isDigit(at[1]))
	}
	for _, pattern := range f.brief {
		found = append(found, slices.DeleteFunc(pattern.FindAllStringIndex(text, -1), inNumber)...)
	}
	return found
}

// spellings matches a value with any of its characters escaped, any number of times, as Go, JSON, Python, a shell,
// a URL or HTML would. Any white space stands for any other, since output is wrapped, indented and squeezed.
func spellings(value string) *regexp.Regexp {
	var pattern strings.Builder
	for value != "" {
		r, size := utf8.DecodeRuneInString(value)
		switch {
		case r < utf8.RuneSelf && isWordy(r):
			pattern.WriteRune(r)
		case r < utf8.RuneSelf && unicode.IsSpace(r):
			size = len(value) - len(strings.TrimLeft(value, " \t\n\v\f\r"))
			pattern.WriteString(`(?:[\s\v+]|\\+[ tnvfr]|(?i:%(?:20|0[9a-d])))+`)
		default:
			pattern.WriteString("(?:" + strings.Join(escapes(r, value[:size]), "|") + ")")
		}
		value = value[size:]
	}
	compiled := regexp.MustCompile(pattern.String())
	compiled.Longest()
	return compiled
}

var namedEscapes = map[rune]string{
	'\'': `'\\+''|'\\*"'\\*"'|&apos;`, '"': `&quot;`, '<': `&lt;`, '>': `&gt;`, '&': `&amp;`,
	'\a': `\\+a`, '\b': `\\+b`, '\x1b': `\\+[eE]`,
}

// escapes gives a pattern for each way to write one character, which has these bytes.
func escapes(r rune, bytes string) []string {
	var byByte, byUnit string
	for _, b := range []byte(bytes) {
		byByte += fmt.Sprintf(`(?:\\+x%02x|\\+%03[1]o|%%%02[1]x)`, b)
	}
	for _, unit := range utf16.Encode([]rune{r}) {
		byUnit += fmt.Sprintf(`\\+u%04x`, unit)
	}
	all := []string{fmt.Sprintf(`\\*\x{%x}|(?i:%s|%s|\\+[xu]0*%[1]x|&#x0*%[1]x;|&#0*%[1]d;)`, r, byByte, byUnit)}
	if named, has := namedEscapes[r]; has {
		all = append(all, named)
	}
	return all
}

// inBase64 gives what base64 makes of a value, alone and at each alignment among other bytes.
func inBase64(value string) (forms []string) {
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		forms = append(forms, encoding.EncodeToString([]byte(value)))
		for before := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, before), value...))
			// The characters at the ends also depend on the bytes around the value.
			forms = append(forms, encoded[(before*8+5)/6:(before+len(value))*8/6])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(forms)))
}
