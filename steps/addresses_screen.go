package steps

import (
	"slices"
	"strings"
)

// mayHaveAddress spares most lines of a program the patterns of [foreignAddress]. What one of those matches must pass.
func mayHaveAddress(line string) bool {
	for at := range len(line) - 1 {
		if next := line[at+1]; line[at] == ':' && (next == '/' || '0' <= next && next <= '9') {
			return true
		}
	}
	line = strings.ToLower(line)
	return containsAny(line, runValue+",", "bootstrap", "broker", "registry", "sarama", "kcat", "kafkacat")
}

// mayImportKafka does the same for pythonClient.
func mayImportKafka(code string) bool { return containsAny(code, " kafka", " aiokafka") }

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
