package suggest

import (
	"fmt"
	"strings"
	"unicode"
)

// Oddity names the first character of a text that is invisible or passes for an ASCII one, if there is one.
func Oddity(text string) string {
	latin := 0
	for _, r := range text {
		if r <= unicode.MaxASCII && unicode.IsLetter(r) {
			latin++
		} else if unicode.IsLetter(r) {
			latin--
		}
	}
	for _, r := range text {
		if kind := oddKind(r, latin > 0); kind != "" {
			return fmt.Sprintf("it has U+%04X, %s", r, kind)
		}
	}
	return ""
}

func oddKind(r rune, amongLatin bool) string {
	switch {
	case r == '\t' || r == '\n' || r >= ' ' && r <= '~':
		return ""
	case r == '\u00a0' || r == '\u202f':
		return "a non-breaking space: type a plain one"
	case unicode.IsSpace(r):
		return "an unusual space: type a plain one"
	case unicode.In(r, unicode.Cf, unicode.Cc, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return "an invisible character: delete it"
	case r >= '\u0300' && r <= '\u036f':
		return "an accent that is stored apart from its letter: type the letter again"
	case unicode.In(r, unicode.Pi, unicode.Pf) || strings.ContainsRune("„‚′″", r):
		return fmt.Sprintf("the typographic quote %c: type a straight one", r)
	case unicode.Is(unicode.Pd, r) || r == '−':
		return fmt.Sprintf("the dash %c: type a hyphen", r)
	case r >= '！' && r <= '～':
		return fmt.Sprintf("the full-width %c: type %c", r, r-'！'+'!')
	case amongLatin && unicode.In(r, unicode.Cyrillic, unicode.Greek):
		return fmt.Sprintf("the Cyrillic or Greek letter %c: type a Latin one", r)
	}
	return ""
}

// WithOddity puts a text's oddity, if it has one, on a line before some advice.
func WithOddity(text, advice string) string {
	return strings.TrimSpace(Oddity(text) + "\n" + advice)
}
