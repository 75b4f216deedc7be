package steps_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/docs"
	"verifydocs/internal/testkit"
)

// shopCode is the part that the manual leaves to its reader. It asks the scenario's broker.
const shopCode = `package shop

import (
	"context"
	"net/url"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

func countOrders(ctx context.Context, address string) int {
	u, _ := url.Parse(address)
	admin, _ := kadm.NewOptClient(kgo.SeedBrokers(u.Host))
	defer admin.Close()
	ends, _ := admin.ListEndOffsets(ctx, u.Path[1:])
	end, _ := ends.Lookup(u.Path[1:], 0)
	return int(end.Offset)
}
`

func TestTheManualsExampleRunsInAnotherModule(t *testing.T) {
	t.Parallel()
	manual, err := docs.FS.ReadFile("own-steps.md")
	require.NoError(t, err)
	block := func(file string) string {
		return regexp.MustCompile(`(?s) title="shop/` + file + "\"\n(.*?)```").FindStringSubmatch(string(manual))[1]
	}
	// In place of go mod tidy, which would ask the network, the module takes our own lists of requirements.
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(testkit.Root, name))
		require.NoError(t, err)
		return string(data)
	}
	module := fmt.Sprintf("module example.com/shop\nrequire verifydocs v0.0.0\nreplace verifydocs => %q", testkit.Root)
	dir := writeFiles(t, map[string]string{
		"go.mod": strings.Replace(read("go.mod"), "module verifydocs", module, 1), "go.sum": read("go.sum"),
		"shop.go": shopCode, "shop_test.go": block("shop_test.go"), "features/orders.feature": "",
	})
	build := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-c", "-o", "shop.test")
	build.Dir, build.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	printed, err := build.CombinedOutput()
	require.NoError(t, err, "%s", printed)

	for name, test := range map[string]struct{ old, new, failure string }{
		"true":              {},
		"our step is false": {"it reads 1-3", "it reads 1-4", "expected 1-4, observed 1-3"},
		"its step is false": {"shows 3", "shows 4", "the dashboard shows 3 orders, not 4"},
		"it cannot run":     {"  Scenario", "  @real-kafka\n  Scenario", "could not run: it needs a real Kafka"},
		"this release":      {"  Scenario", "  Rule: R\n  Versions: franz-go since 1.0\n  Scenario", ""},
		"another release": {
			"  Scenario", "  Rule: R\n  Versions: franz-go before 1.0\n  Scenario", "could not run: it is about franz-go",
		},
	} {
		t.Run(name, func(t *testing.T) {
			feature := block("features/orders.feature")
			require.Contains(t, feature, test.old)
			feature = strings.Replace(feature, test.old, test.new, 1)
			require.NoError(t, os.WriteFile(filepath.Join(dir, "features/orders.feature"), []byte(feature), 0o644))
			cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "shop.test"), "-test.v")
			cmd.Dir = dir
			printed, err := cmd.CombinedOutput()
			if test.failure == "" {
				assert.NoError(t, err, "%s", printed)
				assert.Regexp(t, `1 scenarios \(.*1 passed.*\)\n5 steps \(.*5 passed`, string(printed))
			} else {
				assert.Error(t, err)
				assert.Contains(t, string(printed), test.failure)
			}
		})
	}
}

func writeFiles(t *testing.T, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}
