package shell

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote writes words so that sh, bash and zsh read each back as it is.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

func quote(word string) string {
	switch {
	case word != "" && word[0] != '=' && !strings.ContainsFunc(word, isSpecial): // zsh expands =NAME
		return word
	case survivesPrinting(word):
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	var format strings.Builder
	for _, b := range []byte(strings.TrimRight(word, "\n")) { // The shell would drop those that printf ends with.
		if b < utf8.RuneSelf && !isSpecial(rune(b)) && b != '%' && b != '-' {
			format.WriteByte(b)
		} else {
			fmt.Fprintf(&format, `\%03o`, b)
		}
	}
	quoted := `"$(printf '` + format.String() + `')"`
	if breaks := word[len(strings.TrimRight(word, "\n")):]; breaks != "" {
		quoted += "'" + breaks + "'"
	}
	return quoted
}

func isSpecial(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_@%+=:,./-", r)
}

// survivesPrinting reports whether our outputs show a word as it is. They spell out what a terminal or GitHub Actions
// would obey, and a tab that is pasted starts a completion.
func survivesPrinting(word string) bool {
	isHidden := func(r rune) bool { return !unicode.IsPrint(r) }
	return utf8.ValidString(word) && !strings.ContainsFunc(word, isHidden) && !strings.Contains(word, "##[")
}

// Path gives a path that no program takes for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
