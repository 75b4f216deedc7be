package markdown

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// firstField matches text that opens with a key of YAML or TOML, after any comments.
var firstField = regexp.MustCompile(`^(?:#.*\n)*[a-z_][\w.-]*(?::\s| *=)`)

// takeFrontMatter reads the front matter and blanks it in place, so that offsets stay true.
func takeFrontMatter(source []byte) (title, description string, position *float64) {
	body, length := frontMatter(source)
	if length == 0 {
		return "", "", nil
	}
	// Front matter that is not YAML is the site generator's to report. Here it only gives no title.
	// It is read as a tree, since decoding compares every key with every other.
	var document yaml.Node
	_ = yaml.Unmarshal(body, &document)
	for _, fields := range document.Content {
		for i := 1; fields.Kind == yaml.MappingNode && i < len(fields.Content); i += 2 {
			key, value := fields.Content[i-1].Value, cmp.Or(fields.Content[i].Alias, fields.Content[i]).Value
			if key == "title" {
				title = value
			} else if key == "description" {
				description = value
			} else if n, err := strconv.ParseFloat(value, 64); key == "sidebar_position" && err == nil && !math.IsNaN(n) {
				position = &n
			}
		}
	}
	for i, c := range source[:length] {
		if c != '\n' {
			source[i] = ' '
		}
	}
	return title, description, position
}

// frontMatter gives the text between the opening fences, and the length up to the end of the second.
func frontMatter(source []byte) (body []byte, length int) {
	blank := bytes.LastIndexByte(source[:len(source)-len(bytes.TrimLeft(source, " \t\n"))], '\n') + 1
	first, rest, _ := bytes.Cut(source[blank:], []byte("\n"))
	fence := string(bytes.TrimRight(first, " \t"))
	if fence != "---" && fence != "+++" {
		return nil, 0
	}
	// Hugo allows blank lines above front matter. There, only a field tells it from text between two rules.
	if blank > 0 && !firstField.Match(rest) {
		return nil, 0
	}
	size := 0
	for line := range bytes.Lines(rest) {
		if string(bytes.TrimRight(line, " \t\n")) == fence {
			return rest[:size], blank + len(first) + 1 + size + len(line)
		}
		size += len(line)
	}
	return nil, 0
}
