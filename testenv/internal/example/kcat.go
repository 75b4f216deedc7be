package example

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	sh "verifydocs/internal/shell"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
)

//go:embed kcat.sh
var kcatWrapper string

// kcatDefaults are the settings of any kcat consumer that an example starts. Its own flags and files win.
func kcatDefaults() map[string]string {
	return map[string]string{"fetch.wait.max.ms": fmt.Sprint(driver.FetchWait.Milliseconds())}
}

// configureKcat sets up any kcat that the example starts, in ways that add nothing to what it prints.
// KCAT_CONFIG would not do, since kcat announces that file, and then ignores the example's own.
func (l *launch) configureKcat() error {
	dir := filepath.Join(string(l.notes), "bin")
	l.wrappers = append(l.wrappers, dir)
	return cmp.Or(os.MkdirAll(dir, 0o700), wrapKcat(dir, "kcat"), wrapKcat(dir, "kafkacat"), l.trustInKcat())
}

// wrapKcat puts kcat.sh into dir, if the system has a program of this name.
func wrapKcat(dir, name string) error {
	program, _ := exec.LookPath(name)
	if !filepath.IsAbs(program) {
		return nil
	}
	var flags []string
	for _, setting := range slices.Sorted(maps.Keys(kcatDefaults())) {
		flags = append(flags, "-X", setting+"="+kcatDefaults()[setting])
	}
	values := strings.NewReplacer(
		"@DIRECTORY@", sh.Quote(filepath.Dir(program)), "@PRESETS@", sh.Quote(strings.Join(flags, " ")))
	// A child that was forked while the file is open would keep it from being run: "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(filepath.Join(dir, name), []byte(values.Replace(kcatWrapper)), 0o700)
}

// trustInKcat names the model's certificate in kcat's default file, unless an earlier execution has left that file.
// kcat reads it in silence, and after its flags, so it also replaces a path that only the page's readers have.
func (l *launch) trustInKcat() error {
	dir := filepath.Join(l.home, ".config")
	if _, absent := os.Stat(filepath.Join(dir, "kcat.conf")); l.CAFile == "" || absent == nil {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	_, err := client.KcatConfig(dir, map[string]string{"ssl.ca.location": l.CAFile})
	return err
}

// kcat turns this setting on by itself when it asks for an offset by time, and no flag stops that. The librdkafka that
// we give it, which is years newer than kcat, then warns that the setting is deprecated.
const kcatsOwnSetting = "api.version.request"

var (
	asksByTime      = regexp.MustCompile(`\s-[A-Za-z]*(?:Q|o\s*["']?[se]@)`)
	kcatsOwnWarning = regexp.MustCompile(`^%4\|[\d.]+\|CONFWARN\|.* ` + regexp.QuoteMeta(kcatsOwnSetting) + ` is deprecated`)
)

// kcatNoise returns a function that is given each line of a session in turn. It reports whether that line is the
// warning about kcatsOwnSetting, under a command that makes kcat set it, and does not name it.
func (x Example) kcatNoise() func(line string) bool {
	commands := strings.Split(x.Code, ShowPrompt)
	return func(line string) bool {
		if line == Prompt && len(commands) > 1 {
			commands = commands[1:]
		}
		return x.Word() == Console && kcatsOwnWarning.MatchString(line) &&
			asksByTime.MatchString(commands[0]) && !strings.Contains(commands[0], kcatsOwnSetting)
	}
}
