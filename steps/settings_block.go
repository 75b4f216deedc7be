package steps

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cucumber/godog"
	"github.com/magiconair/properties"
	"go.yaml.in/yaml/v3"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// settingsBlock is the Rule's block, read as settings for the next consumer that starts.
type settingsBlock struct {
	// call is the step that names the block, and value gives the placeholders of that step's topic.
	call     *call
	value    func(string) string
	settings map[string]string
	// err is why the block gives no settings. It is reported if a consumer would have taken them.
	err error
}

func useSettingsBlock(ctx context.Context, format, prefix string, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	t, claim := c.onTopic("", aTopic), c.scenario.Claim
	if claim.Code == nil { // the checker reports a block that is named and missing
		c.refuseIf(claim.Block == "", "this step reads the Rule's block, and the Rule has no Block: line")
		return c.refusal
	}
	b := &settingsBlock{call: c, value: c.placeholders(t, testenv.Example{Code: claim.Code.Code})}
	b.settings, b.err = b.read(claim.Code, format, prefix, cells(table))
	c.settingsBlocks, c.RunsBlock = append(c.settingsBlocks, b), true
	return c.act(ctx, func(context.Context) error { return b.err })
}

// checkSettingsBlocks refuses a block that no consumer has taken, since it would count as covered.
func (w *world) checkSettingsBlocks() {
	for _, b := range w.settingsBlocks {
		b.call.report(errors.New("no consumer starts after this step, so nothing would use the block"))
	}
}

// withSettingsBlock puts the rows of the oldest unused settings block, if there is one, before a consumer's own.
func (c *call) withSettingsBlock(client testenv.Client, own rows) rows {
	if len(c.settingsBlocks) == 0 || c.gaveUp {
		return own
	}
	b := c.settingsBlocks[0]
	c.settingsBlocks = c.settingsBlocks[1:]
	added, err := b.rowsFor(client, own)
	if err == nil && b.call.topic != c.topic {
		err = errors.New("the consumer must read the topic that was made last before this step")
	}
	b.call.report(err)
	return append(added, own...)
}

var brokerSetting = regexp.MustCompile(`^(?:kafka\.)?(?:bootstrap[._]servers|metadata\.broker\.list)$`)

// rowsFor gives the block's settings for a client, less those that its step has itself.
func (b *settingsBlock) rowsFor(client testenv.Client, own rows) (added rows, err error) {
	if b.err != nil {
		return nil, b.err
	}
	block, settings := b.call.scenario.Claim.Code, b.settings
	// The consumer has the run's address already, but not the one for TLS.
	maps.DeleteFunc(settings, func(name, _ string) bool { return brokerSetting.MatchString(name) })
	if (testenv.Example{Code: block.Code}).UsesTLS() {
		written := lists.Map(slices.Collect(maps.Keys(settings)), client.OwnName)
		for name, setting := range client.OverTLS(b.value("bootstrap"), b.value("ca")) {
			if !slices.Contains(written, name) {
				settings[name] = setting
			}
		}
	}
	overridden := lists.Map(own, func(row []string) string { return client.OwnName(row[0]) })
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if slices.Contains(overridden, client.OwnName(name)) {
			continue
		}
		// Only in the dry run can the run's own addresses be told from others.
		if address, _ := foreignAddress(name + "=" + settings[name]); address != "" && b.call.session == nil {
			const reason = "%s would keep the address %q, so no consumer is started: " +
				"replace it, or give it the value default"
			return nil, &blockFault{fmt.Sprintf(reason, name, userInfo.ReplaceAllString(address, "//")), block.Line}
		}
		added = append(added, []string{name, settings[name]})
	}
	return added, nil
}

// read gives the block's settings, after the step's replacements and without its prefix.
func (b *settingsBlock) read(block *model.Block, format, prefix string, table rows) (map[string]string, error) {
	own, err := table.pairs()
	if err != nil {
		return nil, err
	}
	lines, err := replace(block, b.call.setup.replacements, own, func(placeholder string) string {
		if kind, name, _ := strings.Cut(placeholder, ":"); kind == "group" {
			return cmp.Or(name, defaultGroup) // the consumer's step makes the name private
		} else if kind == "root" {
			return rootMark
		}
		return b.value(placeholder)
	})
	if err != nil {
		return nil, err
	}
	text := lists.Map(lines, func(line codeLine) string { return strings.TrimRight(line.text, " \t") + "\n" })
	for i, line := range text {
		if paths := pathsAfter(rootMark, line); paths != nil {
			text[i], b.call.paths = strings.ReplaceAll(line, rootMark, b.value("root")), append(b.call.paths, paths...)
		}
	}
	all, err := parseSettings(cmp.Or(format, block.Language), strings.Join(text, ""))
	if err != nil {
		return nil, &blockFault{fmt.Sprintf("the block at %s:%d: %v", block.Path, block.Line, err), block.Line}
	}
	settings, lacking := map[string]string{}, fmt.Sprintf("the block at %s:%d has no setting", block.Path, block.Line)
	if prefix != "" {
		prefix = strings.TrimSuffix(prefix, ".") + "."
		lacking += " named " + prefix + "…"
	}
	for name, setting := range all {
		if name, under := strings.CutPrefix(name, prefix); under {
			settings[name] = setting
		}
	}
	if len(settings) == 0 {
		return nil, &blockFault{lacking, block.Line}
	}
	return settings, nil
}

// parseSettings joins the keys of nested maps with dots, and the items of a list with commas.
func parseSettings(format, text string) (map[string]string, error) {
	switch strings.ToLower(format) {
	case "properties", "ini", "conf", "cfg":
		parsed, err := (&properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}).LoadBytes([]byte(text))
		if err != nil {
			return nil, err
		}
		return parsed.Map(), nil
	case "json":
		var compact bytes.Buffer
		if err := json.Compact(&compact, []byte(text)); err != nil {
			return nil, fmt.Errorf("it is not JSON: %w", err)
		}
		text = strings.ReplaceAll(compact.String(), `\/`, "/")
	case "yaml", "yml":
	default:
		return nil, fmt.Errorf(`its language is %q: write "the properties block", "the YAML block" or "the JSON block"`,
			format)
	}
	var top map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(text), &top); err != nil {
		return nil, err
	}
	settings := map[string]string{}
	return settings, flatten(settings, "", top, 0)
}

// flatten keeps each value as it is written, so that 1.0 and 010 reach the client unchanged.
func flatten(settings map[string]string, prefix string, nodes map[string]yaml.Node, depth int) error {
	const maxDepth, maxSettings = 20, 10_000
	if depth > maxDepth || len(settings) > maxSettings {
		return fmt.Errorf("it is nested over %d deep, or has over %d settings", maxDepth, maxSettings)
	}
	for _, key := range slices.Sorted(maps.Keys(nodes)) {
		node, name := nodes[key], prefix+key
		if _, twice := settings[name]; twice {
			return fmt.Errorf("it has %s twice", name)
		}
		var inner map[string]yaml.Node
		var list []string
		switch {
		case node.Decode(&inner) == nil && inner != nil:
			if err := flatten(settings, name+".", inner, depth+1); err != nil {
				return err
			}
		case node.Decode(&list) == nil:
			settings[name] = strings.Join(list, ",")
		default:
			var scalar string
			if err := node.Decode(&scalar); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			settings[name] = scalar
		}
	}
	return nil
}
