package example

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

const kafkaJSWord = "KafkaJS"

var javaScript = &language{
	word: "JavaScript", fences: []string{"js", "mjs", "cjs", "node"}, lexer: "javascript", file: javaScriptFile,
	programs: []tools.Program{tools.Node},
	calls:    map[string]*regexp.Regexp{kafkaJSWord: regexp.MustCompile(`["']kafkajs["'/]`)},
	fetch:    fetchJavaScript, command: nodeCommand,
	report: report{
		passedOver: crashedConsumer,
		// Node first shows the place, its line of source, and carets under that.
		begins: regexp.MustCompile(`^(/|file:|node:|<anonymous_script>)\S*:\d+$`), quotes: true,
		frame:  regexp.MustCompile(`^\s+(at |\.\.\. \d+ lines matching)|^Node\.js v`),
		notice: regexp.MustCompile(`^\{"level":"(WARN|INFO|DEBUG)"`),
		mistake: regexp.MustCompile(`(?m)^(SyntaxError|ReferenceError)\b|^Error.*: (Cannot find) (?:module|package)|` +
			`^(TypeError): (?:.* is not (?:a function|a constructor|iterable)|Cannot read properties of|Assignment to const)`),
	},
}

var (
	// consumerFate is KafkaJS's log of a consumer's crash, or of the restart that may follow it.
	consumerFate = regexp.MustCompile(`"message":"\[Consumer\] (?:Crash: ((?:[^"\\]|\\.)*)|Restarting)`)
	handlesCrash = regexp.MustCompile(`\bCRASH\b|consumer\.crash|\brestartOnFailure\b`)
)

// crashedConsumer is the error of a KafkaJS consumer that has given up. Node then has nothing left to do, and exits with 0.
func crashedConsumer(x Example, e evidence) *history.Error {
	fates := consumerFate.FindAllStringSubmatch(e.stderr, -1)
	if len(fates) == 0 || !e.ended || e.signalled || handlesCrash.MatchString(x.Code) {
		return nil
	}
	if cause := fates[len(fates)-1][1]; cause != "" {
		return x.crash("the example's consumer crashed: "+cause, "", cause)
	}
	return nil
}

// moduleSyntax is an import, an export, or an await that its indentation puts outside any function.
var moduleSyntax = regexp.MustCompile(`(?m)^\s*(import\s+[\w{*"']|export\s)|^([^\s/].*[\s(])?await\s`)

func javaScriptFile(code string) string {
	if moduleSyntax.MatchString(code) {
		return "example.mjs"
	}
	return "example.cjs"
}

// nodeModules is the example's packages, or "" when it needs none.
func (x Example) nodeModules(ctx context.Context, h *host.Host) (tools.NodeModules, error) {
	// A bare kafkajs is the run's own release, as it is when the scenario does not name it.
	packages := slices.Clone(x.Npm)
	if i := slices.Index(packages, "kafkajs"); i >= 0 {
		packages[i] = h.KafkaJS()
	}
	isKafkaJS := func(p string) bool { return strings.HasPrefix(p+"@", "kafkajs@") }
	if x.calls(kafkaJSWord) && !slices.ContainsFunc(packages, isKafkaJS) {
		packages = append([]string{h.KafkaJS()}, packages...)
	}
	if len(packages) == 0 {
		return "", nil
	}
	return h.NodeModules(ctx, packages...)
}

func fetchJavaScript(ctx context.Context, h *host.Host, x Example) (map[string]string, error) {
	modules, err := x.nodeModules(ctx, h)
	if err != nil || !x.calls(kafkaJSWord) {
		return nil, err
	}
	var kafkaJS struct{ Version string }
	manifest, err := os.ReadFile(filepath.Join(string(modules), "kafkajs", "package.json"))
	if err == nil {
		err = json.Unmarshal(manifest, &kafkaJS)
	}
	return map[string]string{kafkaJSWord: kafkaJS.Version}, err
}

func nodeCommand(ctx context.Context, l launch) (*exec.Cmd, error) {
	modules, err := l.nodeModules(ctx, l.Host)
	if err == nil && modules != "" {
		_ = os.Remove(filepath.Join(l.home, "node_modules")) // left by an earlier life
		err = modules.Link(l.home)
	}
	if err != nil {
		return nil, err
	}
	node, err := host.Once(ctx, l.Host, "path of node", tools.NodePath)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(node, "--require", "./preload.cjs", l.File())
	// Below this level, KafkaJS logs to standard output.
	cmd.Env = []string{"KAFKAJS_LOG_LEVEL=warn"}
	// Pages often mix require with an await at the top level, which only a module may have.
	return cmd, l.write("preload.cjs", "globalThis.require = require;\n")
}
