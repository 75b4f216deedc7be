package driver

import (
	"os"
	"regexp"
	"runtime/debug"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
