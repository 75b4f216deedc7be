package example

import (
	"cmp"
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
	fetch:    (*launch).fetchNodeModules, command: (*launch).node,
	crashes: crashFormat{
		hidden: crashedConsumer,
		// Node first shows the place, its line of source, and carets under that.
		begins: regexp.MustCompile(`^(/|file:|node:|<anonymous_script>)\S*:\d+$`), quotesSource: true,
		frame:  regexp.MustCompile(`^\s+(at |\.\.\. \d+ lines matching)|^Node\.js v`),
		notice: regexp.MustCompile(`^\{"level":"(WARN|INFO|DEBUG)"`),
		mistake: regexp.MustCompile(`(?m)^(SyntaxError|ReferenceError)\b|^Error.*: (Cannot find) (?:module|package)|` +
			`^(TypeError): (?:.* is not (?:a function|a constructor|iterable)|` +
			`Cannot read properties of|Assignment to const)`),
	},
}

var (
	// consumerLog is KafkaJS's log of a consumer's crash, or of the restart that may follow it.
	consumerLog  = regexp.MustCompile(`"message":"\[Consumer\] (?:Crash: ((?:[^"\\]|\\.)*)|Restarting)`)
	handlesCrash = regexp.MustCompile(`\bCRASH\b|consumer\.crash|\brestartOnFailure\b`)
)

// crashedConsumer is the error of a KafkaJS consumer that has given up, after which Node exits with 0.
func crashedConsumer(x Example, e outcome) *history.Error {
	logged := consumerLog.FindAllStringSubmatch(e.stderr, -1)
	if len(logged) == 0 || !e.ended || e.signalled || handlesCrash.MatchString(x.Code) {
		return nil
	}
	if cause := logged[len(logged)-1][1]; cause != "" {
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

// fetchNodeModules installs the example's packages, if it needs any.
func (l *launch) fetchNodeModules(ctx context.Context) (err error) {
	paths, packages := tools.SplitPaths(l.Npm)
	isKafkaJS := func(p string) bool { return strings.HasPrefix(p, "kafkajs@") }
	if l.calls(kafkaJSWord) && !slices.ContainsFunc(packages, isKafkaJS) {
		packages = append([]string{l.Host.KafkaJS()}, packages...)
	}
	if len(packages) > 0 {
		l.nodeModules, err = l.Host.NodeModules(ctx, packages...)
	}
	if err == nil && len(paths) > 0 { // The named packages are known to install, so any fault is the product's.
		build := func(ctx context.Context, dir string) (tools.NodeModules, error) {
			return l.Host.ProductNodeModules(ctx, dir, paths, packages)
		}
		l.nodeModules, err = fromProduct(ctx, l, paths, []any{"npm", packages}, build)
	}
	if err != nil || !l.calls(kafkaJSWord) {
		return err
	}
	var kafkaJS struct{ Version string }
	manifest, err := os.ReadFile(filepath.Join(string(l.nodeModules), "kafkajs", "package.json"))
	if err == nil {
		err = json.Unmarshal(manifest, &kafkaJS)
	}
	l.noteClient(kafkaJSWord, kafkaJS.Version)
	return err
}

// linkNodeModules gives the example its npm packages, if it has any, and their commands.
func (l *launch) linkNodeModules() error {
	if l.nodeModules == "" {
		return nil
	}
	l.path = append(l.path, l.nodeModules.Bin())
	_ = os.Remove(filepath.Join(l.home, "node_modules")) // left from before a restart
	return l.nodeModules.Link(l.home)
}

func (l *launch) node(ctx context.Context) (*exec.Cmd, error) {
	node, err := host.Once(ctx, l.Host, "path of node", tools.NodePath)
	err = cmp.Or(err, l.linkNodeModules())
	// Below this level, KafkaJS logs to standard output.
	l.setenv("KAFKAJS_LOG_LEVEL=warn")
	// Pages often mix require with an await at the top level, which only a module may have.
	err = cmp.Or(err, save(l.home, "preload.cjs", "globalThis.require = require;\n"))
	return exec.Command(node, "--require", "./preload.cjs", l.File()), err
}
