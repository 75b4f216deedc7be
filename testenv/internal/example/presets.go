package example

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
)

// kcatDefaults are the settings of any kcat that an example starts. Its own flags win.
func kcatDefaults() map[string]string {
	return map[string]string{"fetch.wait.max.ms": fmt.Sprint(driver.FetchWait.Milliseconds())}
}

// Presets are the defaults that we change for the clients that it calls. Its code may override them, which cannot
// be told from its text: a setting that it names may be one that it only reads.
func (x Example) Presets() (all []model.Presets) {
	add := func(software string, settings map[string]string) {
		all = append(all, model.Presets{Software: software, Role: model.AsExample, Settings: settings})
	}
	lexer := x.described().lexer
	inVenv := lexer == "python" || lexer == "bash"
	if inVenv && strings.Contains(x.Code, client.Kcat.Word) {
		add(client.Kcat.Name, kcatDefaults())
	}
	if x.UsesSpark() {
		pairs, settings := sparkDefaults, map[string]string{}
		if inVenv {
			pairs = slices.Concat(pairs, quickPySpark)
		}
		for _, pair := range pairs {
			name, value, _ := strings.Cut(pair, "=")
			settings[name] = value
		}
		add(client.Spark4.Name, settings)
	}
	if x.calls(flinkWord) {
		add(strings.ToLower(flinkWord), map[string]string{"-XX:ActiveProcessorCount": "1"})
	}
	return all
}
