package report

import (
	"encoding/json"
	"io"
)

// DiagnosisFile is the path given to the --json of diagnose. It is guarded as the other outputs are.
type DiagnosisFile string

func (f DiagnosisFile) output() output {
	return output{flag: "--json", path: string(f), holds: "a diagnosis", wrote: func(content io.Reader) bool {
		var earlier struct{ Findings []struct{ ID, Level string } }
		return json.NewDecoder(content).Decode(&earlier) == nil && earlier.Findings != nil
	}}
}

// Check refuses a path that Write could not use.
func (f DiagnosisFile) Check() error {
	if f == "" {
		return nil
	}
	return f.output().cannotWrite(f.output().checkFile())
}

// Write replaces the file, unless the path is empty.
func (f DiagnosisFile) Write(data []byte) error {
	switch out := f.output(); {
	case f == "":
		return nil
	case isStream(out.path):
		return out.cannotWrite(appendFile(out.path, data))
	default:
		return out.cannotWrite(out.replaceFile(data))
	}
}
