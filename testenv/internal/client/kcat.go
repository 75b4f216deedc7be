package client

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// Kcat is the system's kcat, on the pinned librdkafka. The setting -o is that flag, and others become -X.
var Kcat = Client{
	Word: "kcat", Name: "kcat", Consumer: true, Assigns: true,
	code: []string{"kcat "}, forms: map[string]grouping{"-G": alwaysInGroup, "-C": neverInGroup},
	groupless: true, membership: member, readsCommitted: true,
	dialect: dialect{connection: driver.Endpoint.Librdkafka, written: func(name, value string) (string, string) {
		return strings.TrimPrefix(name, "-X "), value
	}},
	consumerPresets: librdkafkaPresets(
		preset{name: "-u", fixed: true}, preset{name: "-f", value: `%p %o %K %S\n%k%s`, fixed: true}),
	vet: vetKcat,
	vetCommit: func(u Use) error {
		if u.setting("enable.auto.commit") == "false" {
			return host.Misused("kcat has only the automatic commit, which enable.auto.commit=false turns off")
		}
		return nil
	},
	Download: Librdkafka.Download, start: starter{"kcat", newKcat},
}

func vetKcat(u Use) error {
	for name := range u.Settings {
		switch {
		case name == "-o" && u.Offset != "":
			return host.Misused("the step already gives kcat its -o")
		case name != "-o" && strings.HasPrefix(name, "-"):
			return host.Cannot("our kcat driver passes no flag but -o: run kcat %s in a shell script", name)
		}
	}
	return nil
}

var kcatBanner = regexp.MustCompile(`Version (\S+) \((.*)librdkafka (\S+)`)

// kcatCommand gives a way to run kcat, and the parts of its banner.
func kcatCommand(ctx context.Context, h *host.Host) (func(...string) *exec.Cmd, []string, error) {
	if err := h.Require(ctx, tools.Kcat); err != nil {
		return nil, nil, err
	}
	venv, err := h.Venv(ctx)
	if err != nil {
		return nil, nil, err
	}
	command := func(args ...string) *exec.Cmd {
		cmd := tools.Kcat.Command(args...)
		cmd.Env = proc.Environ(venv.Librdkafka())
		return cmd
	}
	banner, err := host.Once(ctx, h, "kcat -V", func(ctx context.Context) (string, error) {
		return proc.Run(ctx, "kcat", command("-V"))
	})
	parts := kcatBanner.FindStringSubmatch(banner)
	if err == nil && parts == nil {
		err = errors.New("kcat -V names no version")
	}
	return command, parts, err
}

func newKcat(ctx context.Context, h *host.Host) (driver.Driver, error) {
	command, banner, err := kcatCommand(ctx, h)
	if err != nil {
		return nil, err
	}
	return &driver.Local{
		Release: fmt.Sprintf("%s (librdkafka %s)", banner[1], banner[3]),
		Start: func(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
			return startKcat(command, r, emit)
		},
	}, nil
}

var (
	kcatCall = regexp.MustCompile(`\bkcat\b(?:\\\n|[^|;\n])*`)
	// kcatExtras are the parts that a kcat may be built without, with the flags that need them.
	kcatExtras = map[string]*regexp.Regexp{
		"Avro": regexp.MustCompile(`\s-[CPGqeuZO]*(?:s\s*["']?(?:\w+=)?avro\b|r\s)`),
		"JSON": regexp.MustCompile(`\s-[CPGLqeuZO]*J`),
	}
)

// VetKcatScript returns a *host.Unavailable when a script asks of kcat what this one was built without.
func VetKcatScript(ctx context.Context, h *host.Host, script string) error {
	_, banner, err := kcatCommand(ctx, h)
	if err != nil {
		return err
	}
	for _, call := range kcatCall.FindAllString(script, -1) {
		for extra, flag := range kcatExtras {
			if flag.MatchString(call) && !strings.Contains(banner[2], extra) {
				return &host.Unavailable{
					Reason: fmt.Sprintf("this kcat was built without %s", extra),
					Remedy: fmt.Sprintf("install a kcat whose -V lists %s", extra),
				}
			}
		}
	}
	return nil
}
