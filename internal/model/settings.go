package model

import (
	"maps"
	"regexp"
)

// Default is the value that leaves a setting out, so that a column of Examples can leave it to the client.
const Default = "default"

// WithoutDefaults returns a copy of the settings, less those whose value is Default.
func WithoutDefaults(settings map[string]string) map[string]string {
	settings = maps.Clone(settings)
	maps.DeleteFunc(settings, func(_, value string) bool { return value == Default })
	return settings
}

// Unset reports whether a row of a table leaves its setting out.
func Unset(row []string) bool { return len(row) == 2 && row[1] == Default }

var setting = regexp.MustCompile(`^(?:-X )?([\pL_][\pL\pN_.-]*)(?: ?= ?|: )(.*)$|^(-\pL) (.+)$`)

// CutSetting reads a setting as pages write one: acks=all, fromBeginning: true, -X acks=all or -o end.
func CutSetting(text string) (name, value string, ok bool) {
	match := setting.FindStringSubmatch(text)
	if match == nil {
		return "", "", false
	}
	return match[1] + match[3], match[2] + match[4], true
}

// Uncommented gives code with spaces in the place of its comments.
func Uncommented(code string) string {
	out := []byte(code)
	for at := 0; at+1 < len(code); at++ {
		opening := code[at : at+2]
		if (opening == "# " || opening == "#<" || opening == "//") && (at == 0 || code[at-1] <= ' ') {
			for ; at < len(code) && code[at] != '\n'; at++ {
				out[at] = ' '
			}
		}
	}
	return string(out)
}
