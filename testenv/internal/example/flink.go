package example

import (
	"context"
	"fmt"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// LocalFlinkApp keeps the cluster of a Flink example on loopback.
var LocalFlinkApp = tools.JavaApp{Name: "Flink examples", Dir: "flink", Sources: []string{"flink-local"}}

// classpath is the jars of the app, with ours before them if the example runs on Flink.
func (x Example) classpath(ctx context.Context, h *host.Host, app tools.JavaApp) (string, error) {
	if !x.calls(flinkWord) || x.calls(client.Spark4.Word) {
		libraries, err := jars(ctx, h, app)
		return join(libraries...), err
	}
	local := LocalFlinkApp
	local.Dir, local.Extra = app.Dir, app.Extra
	return host.Once(ctx, h, fmt.Sprint(local.Name, app.Dir, app.Extra), func(ctx context.Context) (string, error) {
		built, err := h.Build(ctx, local)
		return built.Classpath(), err
	})
}
