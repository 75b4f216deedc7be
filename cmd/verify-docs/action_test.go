package main

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"

	"verifydocs/internal/testkit"
)

type actionStep struct {
	ID, Name, If, Run string
	Dir               string `yaml:"working-directory"`
	Env               map[string]string
}

// cmdAction plays the steps of the GitHub action, as a runner would:
//
//	action [-only NAME] CODE [INPUT=VALUE...]
//		Prints "== NAME" for each step whose condition holds, and runs its commands. The first that fails must
//		exit with CODE. No other action is run, and the cache has this checkout's verify-docs.
func cmdAction(ts *testscript.TestScript, args []string) {
	var only string
	if args[0] == "-only" {
		only, args = args[1], args[2:]
	}
	dir, temp := filepath.Join(testkit.Root, ".github/actions/verify-docs"), state(ts).t.TempDir()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []actionStep }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(filepath.Join(dir, "action.yml"))), &action))
	values := actionValues{"steps.binary.outputs.cache-hit": "true"}
	for name, input := range action.Inputs {
		values["inputs."+name] = input.Default
	}
	for _, arg := range args[1:] {
		name, value, _ := strings.Cut(arg, "=")
		if _, known := action.Inputs[name]; !known {
			ts.Fatalf("the action has no input %s", name)
		}
		values["inputs."+name] = value
	}

	outputs := filepath.Join(temp, "outputs")
	env := append(environment(ts, filepath.Join(temp, "env")), "INSTALL=no", "RUNNER_TEMP="+temp,
		"GITHUB_ACTION_PATH="+dir, "GITHUB_OUTPUT="+outputs, "GITHUB_PATH="+os.DevNull)
	code := 0
	for _, step := range action.Runs.Steps {
		holds, err := values.hold(step.If)
		ts.Check(err)
		if !holds || only != "" && step.Name != only || code != 0 && !strings.Contains(step.If, "!cancelled()") {
			continue
		}
		fmt.Fprintln(ts.Stdout(), "==", step.Name)
		ts.Check(os.WriteFile(outputs, nil, 0o644))
		cmd := exec.Command("bash", "-eo", "pipefail", "-c", values.expand(step.Run))
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = ts.MkAbs(values.expand(step.Dir)), env, ts.Stdout(), ts.Stderr()
		for name, value := range step.Env {
			cmd.Env = append(cmd.Env, name+"="+values.expand(value))
		}
		_ = cmd.Run() // one that did not start has the code -1
		code = cmp.Or(code, cmd.ProcessState.ExitCode())
		for line := range strings.Lines(ts.ReadFile(outputs)) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			values["steps."+step.ID+".outputs."+name] = value
		}
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the action exited with %d, not %s", code, args[0])
	}
}

// actionValues holds the inputs and the steps' outputs, under the names that expressions have for them.
type actionValues map[string]string

var (
	actionExpression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)
	actionOperand    = regexp.MustCompile(`'[^']*'|\w+\(.*?\)|\w+\.[\w.-]+`)
)

func (v actionValues) expand(text string) string {
	return actionExpression.ReplaceAllStringFunc(text, func(found string) string { return v[strings.Trim(found, "${ }")] })
}

// hold judges a condition as a constant expression of Go's. Every function, such as cancelled(), is false.
func (v actionValues) hold(condition string) (bool, error) {
	source := actionOperand.ReplaceAllStringFunc(cmp.Or(strings.Trim(condition, "${ }"), "true"), func(word string) string {
		switch {
		case strings.HasPrefix(word, "'"):
			return strconv.Quote(strings.Trim(word, "'"))
		case strings.HasSuffix(word, ")"):
			return "false"
		}
		return strconv.Quote(v[word])
	})
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, source)
	return err == nil && constant.BoolVal(result.Value), err
}
