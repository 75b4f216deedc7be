package tools

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"verifydocs/testenv/internal/proc"
)

// KafkaJS is the pinned package, which has no dependencies of its own.
func (b Box) KafkaJS() string { return strings.TrimSpace(b.file("node/kafkajs.txt")) }

// nativeAddons are the Kafka clients that cannot work without their install scripts. No other package's are run.
var nativeAddons = []string{"@confluentinc/kafka-javascript", "node-rdkafka"}

// NodeModules is a private node_modules directory.
type NodeModules string

// Link lets the programs in dir require or import the packages. NODE_PATH would not serve import.
func (m NodeModules) Link(dir string) error {
	return os.Symlink(string(m), filepath.Join(dir, "node_modules"))
}

// Bin is the directory of the packages' commands.
func (m NodeModules) Bin() string { return filepath.Join(string(m), ".bin") }

// nodeEntry depends on Node's version only where an addon is built for it.
func nodeEntry(packages []string, node string) entry {
	if len(addonsAmong(packages)) > 0 {
		packages = append([]string{node}, packages...)
	}
	return entry{name: "node", inputs: packages, mustExist: "node_modules"}
}

func addonsAmong(packages []string) []string {
	return slices.DeleteFunc(slices.Clone(nativeAddons), func(addon string) bool {
		return !slices.ContainsFunc(packages, func(p string) bool { return strings.HasPrefix(p+"@", addon+"@") })
	})
}

// HasNodeModules reports whether these packages, none of them an addon, are in the cache.
func (b Box) HasNodeModules(packages ...string) bool { return nodeEntry(packages, "").complete() }

// NodeModules returns a directory with these packages, each NAME@VERSION, fetched through npm on first use.
func (b Box) NodeModules(ctx context.Context, packages ...string) (NodeModules, error) {
	node, err := Node.Check(ctx)
	if err != nil {
		return "", err
	}
	what := "downloading the npm packages " + strings.Join(packages, ", ")
	dir, err := b.install(ctx, nodeEntry(packages, node), what, func(dir string) error {
		args := append([]string{"install", "--ignore-scripts", "--save-exact", "--"}, packages...)
		err := run(ctx, "npm", npm(dir, args...))
		if addons := addonsAmong(packages); err == nil && len(addons) > 0 {
			return buildAddons(ctx, dir, addons)
		}
		return err
	}, Npm)
	return NodeModules(filepath.Join(dir, "node_modules")), err
}

func npm(dir string, args ...string) *exec.Cmd {
	cmd := Npm.Command("--prefix", dir, "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error")
	cmd.Args, cmd.Dir = append(cmd.Args, args...), dir
	return cmd
}

// NodePath is the real node. A version manager's shim would not find it under another HOME.
func NodePath(ctx context.Context) (string, error) {
	path, err := proc.Run(ctx, "node", Node.Command("-p", "process.execPath"))
	return strings.TrimSpace(path), err
}

// buildAddons runs the addons' install scripts.
func buildAddons(ctx context.Context, dir string, addons []string) error {
	return runScripts(ctx, npm(dir, append([]string{"rebuild", "--"}, addons...)...), nil)
}

// runScripts runs a command of npm that runs packages' code, with these further variables. The packages have been
// downloaded, so npm gets no credentials.
func runScripts(ctx context.Context, cmd *exec.Cmd, env []string) error {
	node, err := NodePath(ctx)
	if err != nil {
		return err
	}
	cmd.Env = slices.Clone(env)
	if onPath, _ := filepath.EvalSymlinks(Node.Command().Path); onPath != node { // Then npm is a shim too.
		cmd.Env = append(cmd.Env, proc.Before("PATH", filepath.Dir(node)))
		if beside, err := exec.LookPath(filepath.Join(filepath.Dir(node), "npm")); err == nil {
			cmd.Path = beside
		}
	}
	return npmSettings.build(ctx, "npm", cmd, func(home string) error {
		config, _ := os.ReadFile(inUsersHome(".npmrc"))
		lines := slices.DeleteFunc(strings.Split(string(config), "\n"), npmCredential.MatchString)
		return os.WriteFile(filepath.Join(home, ".npmrc"), []byte(strings.Join(lines, "\n")), 0o600)
	})
}
