package dekaf

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// strictName writes every byte that is no letter or digit as .XX.
func strictName(name string) string {
	var strict strings.Builder
	for _, b := range []byte(name) {
		if r := rune(b); r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			strict.WriteByte(b)
		} else {
			fmt.Fprintf(&strict, ".%02X", b)
		}
	}
	return strict.String()
}

var percentEscape = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// decodeName undoes [strictName]. Dekaf does that to every name without a slash,
// strict or not, except in the requests of a group. A dot that starts no escape
// is left as a percent sign, so orders.v1 is looked up as orders%v1.
//
// The sources are lib.rs, session.rs and PR 2588.
func decodeName(name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return percentEscape.ReplaceAllStringFunc(strings.ReplaceAll(name, ".", "%"), func(escape string) string {
		b, _ := hex.DecodeString(escape[1:])
		return string(b)
	})
}

// listedName is the name under which clients discover the topic.
func (t *Topic) listedName() string {
	if t.options.StrictNames {
		return strictName(t.name)
	}
	return t.name
}
