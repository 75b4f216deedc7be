package tools

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/proc"
)

// The programs that JavaScript needs.
var (
	Node = Program{Name: "Node.js", command: "node", args: []string{"--version"},
		version:   regexp.MustCompile(`v(\S+)`),
		supported: func(major, _ int) bool { return major >= 18 },
		wanted:    "18 or later", apt: "nodejs", brew: "node"}
	Npm = Program{Name: "npm", command: "npm", args: []string{"--version"},
		version: regexp.MustCompile(`(?m)^(\d\S*)`), apt: "npm", brew: "node"}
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

// nodeEntry depends on Node's version only where an addon is built for it.
func nodeEntry(packages []string, node string) entry {
	if len(addonsAmong(packages)) > 0 {
		packages = append([]string{node}, packages...)
	}
	return entry{name: "node", inputs: packages, proof: "node_modules"}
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
	dir, err := nodeEntry(packages, node).ensure(ctx, func(dir string) error {
		if err := Require(ctx, Npm); err != nil {
			return err
		}
		return b.announce("downloading the npm packages "+strings.Join(packages, ", "), func() error {
			err := npm(ctx, dir, append([]string{"install", "--ignore-scripts", "--save-exact", "--"}, packages...))
			if addons := addonsAmong(packages); err == nil && len(addons) > 0 {
				return npm(ctx, dir, append([]string{"rebuild", "--"}, addons...))
			}
			return err
		})
	})
	return NodeModules(filepath.Join(dir, "node_modules")), err
}

func npm(ctx context.Context, dir string, args []string) error {
	cmd := Npm.Command("--prefix", dir, "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error")
	cmd.Args, cmd.Dir = append(cmd.Args, args...), dir
	_, err := proc.Run(ctx, "npm", cmd)
	return err
}
