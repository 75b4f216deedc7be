package example

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

var (
	langC   = native("C", "example.c", tools.CC, "rdkafka")
	langCXX = native("C++", "example.cpp", tools.CXX, "rdkafka++", "cpp")
)

// native is a language that links to librdkafka. It depends on the system's headers, so no build outlasts the run.
func native(word, file string, cc tools.Program, library string, fences ...string) *language {
	return &language{
		word: word, fences: fences, lexer: word, file: named(file), whole: regexp.MustCompile(`\bmain\s*\(`),
		programs: []tools.Program{cc, tools.PkgConfig, tools.Headers},
		calls:    map[string]*regexp.Regexp{client.Librdkafka.Word: callsLibrdkafka},
		fetch:    fetchPython,
		command: func(ctx context.Context, l launch) (*exec.Cmd, error) {
			flags, err := host.Once(ctx, l.Host, "flags of "+library, func(ctx context.Context) (string, error) {
				return proc.Run(ctx, "pkg-config", tools.PkgConfig.Command("--cflags", "--libs", library))
			})
			if err != nil {
				return nil, err
			}
			dir, _, err := l.build(ctx, compiler{command: func(dir string) (*exec.Cmd, error) {
				cmd := cc.Command("-Werror=implicit-function-declaration", "-o", "example", file)
				cmd.Args, cmd.Env = append(cmd.Args, strings.Fields(flags)...), proc.Environ("TMPDIR="+dir)
				return cmd, nil
			}})
			if err != nil {
				return nil, err
			}
			return l.inVenv(ctx, func(tools.Venv) *exec.Cmd { return exec.Command(filepath.Join(dir, "example")) })
		},
	}
}
