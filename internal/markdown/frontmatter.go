package markdown

import (
	"bytes"
	"math"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// takeFrontMatter reads the front matter and blanks it in place, so that offsets stay true.
func takeFrontMatter(source []byte) (title string, position *float64) {
	body, length := frontMatter(source)
	if length == 0 {
		return "", nil
	}
	var fields struct {
		Title    string `yaml:"title"`
		Position string `yaml:"sidebar_position"`
	}
	// Front matter that is not YAML is the site generator's to report. Here it only gives no title.
	_ = yaml.Unmarshal(body, &fields)
	if n, err := strconv.ParseFloat(fields.Position, 64); err == nil && !math.IsNaN(n) {
		position = &n
	}
	for i, c := range source[:length] {
		if c != '\n' {
			source[i] = ' '
		}
	}
	return fields.Title, position
}

// frontMatter gives the text between the opening fences, and the length up to the end of the second.
func frontMatter(source []byte) (body []byte, length int) {
	first, rest, _ := bytes.Cut(source, []byte("\n"))
	fence := string(bytes.TrimRight(first, " \t"))
	if fence != "---" && fence != "+++" {
		return nil, 0
	}
	size := 0
	for line := range bytes.Lines(rest) {
		if string(bytes.TrimRight(line, " \t\n")) == fence {
			return rest[:size], len(first) + 1 + size + len(line)
		}
		size += len(line)
	}
	return nil, 0
}
