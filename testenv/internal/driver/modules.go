package driver

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/IBM/sarama"
	"github.com/hamba/avro/v2"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sr"
)

// ModuleVersion is the version of a Go module that is linked into this program. It is "unknown" if none is recorded,
// or if the module is replaced by a directory or a fork, whose code need not be that of any release.
func ModuleVersion(path string) string {
	for _, module := range Modules() {
		if module.Replace != nil && module.Path == path {
			module = module.Replace
		}
		if module.Path == path && module.Version != "" {
			return strings.TrimPrefix(module.Version, "v")
		}
	}
	return "unknown"
}

// Modules lists the linked modules, or at least those of the clients. The build info of a test binary has none,
// unless it tests a main package. So in a test, and only there, Modules falls back on `go list`.
var Modules = sync.OnceValue(func() []*debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok && len(info.Deps) > 0 {
		return info.Deps
	} else if !testing.Testing() {
		return nil
	}
	return listModules(startDir)
})

// startDir is the working directory at start-up. Under `go test`, it lies in the module that the test was built from.
var startDir, _ = os.Getwd()

// linked has one package of each module whose version we need, with any function of that package. The function's
// file name shows which source was compiled.
var linked = map[string]any{
	"github.com/IBM/sarama":              sarama.NewConfig,
	"github.com/hamba/avro/v2":           avro.Parse,
	"github.com/segmentio/kafka-go":      kafka.NewReader,
	"github.com/twmb/franz-go/pkg/kadm":  kadm.NewClient,
	"github.com/twmb/franz-go/pkg/kfake": kfake.NewCluster,
	"github.com/twmb/franz-go/pkg/kgo":   kgo.NewClient,
	"github.com/twmb/franz-go/pkg/kmsg":  kmsg.NameForKey,
	"github.com/twmb/franz-go/pkg/sr":    sr.NewClient,
}

// offline keeps the go command from any download. Without GONOPROXY, it would still fetch what GOPRIVATE matches.
var offline = []string{"GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOTOOLCHAIN=local"}

// listModules asks which modules a build in dir would link. A binary can be moved, or be older than the go.mod, so an
// answer counts only if it names the source that was compiled: by its directory or, with -trimpath, by its version.
func listModules(dir string) (modules []*debug.Module) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	list := exec.CommandContext(ctx, "go", "list", "-e", "-json=ImportPath,Dir,Module")
	// The order of the modules is part of the key under which a Go example is cached.
	list.Args = append(list.Args, slices.Sorted(maps.Keys(linked))...)
	list.Dir, list.Env = dir, append(os.Environ(), offline...)
	out, _ := list.Output()
	for answers := json.NewDecoder(bytes.NewReader(out)); ; {
		var pkg struct {
			ImportPath, Dir string
			Module          *debug.Module
		}
		if answers.Decode(&pkg) != nil {
			return modules
		}
		entry := reflect.ValueOf(linked[pkg.ImportPath]).Pointer()
		file, _ := runtime.FuncForPC(entry).FileLine(entry)
		if m := pkg.Module; m != nil && (path.Dir(file) == pkg.Dir || strings.HasPrefix(file, m.Path+"@"+m.Version+"/")) {
			modules = append(modules, m)
		}
	}
}
