package driver

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
)

// This test's own binary is like that of a user's test: its build info lists no modules.
func TestATestKnowsTheVersionsThatItLinks(t *testing.T) {
	mod, err := os.ReadFile("../../../go.mod")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	for _, module := range []string{
		"github.com/IBM/sarama", "github.com/hamba/avro/v2", "github.com/segmentio/kafka-go", "github.com/twmb/franz-go",
		"github.com/twmb/franz-go/pkg/kfake", "github.com/twmb/franz-go/pkg/sr",
	} {
		pin := regexp.MustCompile(regexp.QuoteMeta(module) + ` v(\S+)`).FindSubmatch(mod)
		assert.Equal(t, string(pin[1]), ModuleVersion(module), module)
	}
}

func TestAMovedBinaryTakesNoVersionFromAnotherModule(t *testing.T) {
	dir := t.TempDir()
	assert.Empty(t, listModules(dir))
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"go.mod": {Data: []byte("module other\ngo 1.26\nrequire github.com/IBM/sarama v1.0.0\n" +
			"replace github.com/IBM/sarama => ./sarama\n")},
		"sarama/go.mod":    {Data: []byte("module github.com/IBM/sarama\ngo 1.26\n")},
		"sarama/sarama.go": {Data: []byte("package sarama\n")},
	}))
	assert.Empty(t, listModules(dir))
}

func TestOnlyAReleaseOfTheSameModuleGivesAReplacedOneAVersion(t *testing.T) {
	defer func(linked func() []*debug.Module) { Modules = linked }(Modules)
	for replacement, want := range map[debug.Module]string{
		{Path: "example.com/client", Version: "v1.2.0"}: "1.2.0",
		{Path: "example.com/fork", Version: "v1.2.0"}:   "unknown",
		{Path: "../client", Version: "(devel)"}:         "unknown",
	} {
		Modules = func() []*debug.Module {
			return []*debug.Module{{Path: "example.com/client", Version: "v1.0.0", Replace: &replacement}}
		}
		assert.Equal(t, want, ModuleVersion("example.com/client"), replacement.Path)
	}
}

func TestTheModulesComeInOneOrder(t *testing.T) {
	require.Len(t, Modules(), len(linked))
	for range 3 { // A small map often comes in the same order twice.
		assert.Equal(t, Modules(), listModules(startDir))
	}
}

func TestTheGoCommandIsKeptOffline(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\necho $GOPROXY $GONOPROXY $GOSUMDB $GOTOOLCHAIN >asked\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go"), []byte(script), 0o700))
	t.Setenv("PATH", dir)
	for _, name := range []string{"GOPROXY", "GONOPROXY", "GOSUMDB", "GOTOOLCHAIN"} {
		t.Setenv(name, "theirs")
	}
	assert.Empty(t, listModules(dir))
	asked, err := os.ReadFile(filepath.Join(dir, "asked"))
	require.NoError(t, err)
	assert.Equal(t, "off none off local\n", string(asked))
}

func TestATestOfAnotherModuleKnowsTheVersions(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(testkit.Root, name))
		require.NoError(t, err)
		return string(data)
	}
	// The module's name lets it import this package.
	module := fmt.Sprintf("module verifydocs/testenv/shop\nrequire verifydocs v0.0.0\nreplace verifydocs => %q", testkit.Root)
	test := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-count=1", "-v", "./orders")
	test.Dir, test.Env = t.TempDir(), append(append(os.Environ(), offline...), "GOWORK=off")
	require.NoError(t, os.CopyFS(test.Dir, fstest.MapFS{
		"go.mod": {Data: []byte(strings.Replace(read("go.mod"), "module verifydocs", module, 1))},
		"go.sum": {Data: []byte(read("go.sum"))},
		"orders/orders_test.go": {Data: []byte(`package orders
			import ("testing"; "verifydocs/testenv/internal/driver")
			func Test(t *testing.T) { t.Log("Sarama", driver.ModuleVersion("github.com/IBM/sarama")) }`)},
	}))
	printed, err := test.CombinedOutput()
	require.NoError(t, err, "%s", printed)
	pin := regexp.MustCompile(`IBM/sarama v(\S+)`).FindStringSubmatch(read("go.mod"))[1]
	assert.Contains(t, string(printed), "Sarama "+pin)
}
