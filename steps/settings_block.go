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

	"github.com/magiconair/properties"
	"go.yaml.in/yaml/v3"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// settingsBlock is the Rule's block as the settings of a consumer.
type settingsBlock struct {
	step   *call
	shared map[string]string
	// consumer is the step that starts it, and own is that step's table as written.
	consumer *call
	own      [][]string
}

func settingsBlockPhrase() *phrase {
	return &phrase{
		usage: `the [properties|YAML|JSON] block is the consumer's settings [under "PREFIX"] [with:]`,
		meaning: "The next consumer to start takes its settings from the Rule's block, and then from its own table. " +
			"Rows are replacements, as for an example. [Examples](examples.md#settings) has the rules.",
		example: "the block is the consumer's settings",
		pattern: `the (?:(?P<format>properties|YAML|JSON) )?block is the (?:consumer|query|job)'s settings` +
			`(?: under "(?P<prefix>[^"]+)")?(?: with:)?`,
		argument: model.TableAfterColon, on: aTopic, event: true, plan: planSettingsBlock, run: fillSettingsBlock,
		ignores: aResult,
	}
}

func planSettingsBlock(p *plan, c *call) error {
	if claim := p.scenario.Claim; claim.Code == nil {
		if claim.Block != "" {
			return nil // the checker reports the missing block
		}
		return errors.New("this step reads the Rule's block, and the Rule has no Block: line")
	}
	b := &settingsBlock{step: c, shared: p.recipe.replacements}
	p.settingsBlocks, p.RunsBlock = append(p.settingsBlocks, b), true
	return nil
}

// takeSettingsBlock puts the rows of a block that waits for a consumer into the table of the step that starts one.
func (p *plan) takeSettingsBlock(c *call) {
	i := slices.IndexFunc(p.settingsBlocks, func(b *settingsBlock) bool { return b.consumer == nil })
	if i < 0 || !c.phrase.settings || !c.has("client") || !c.client().Consumer || c.phrase.on == "" {
		return
	}
	b := p.settingsBlocks[i]
	b.consumer, b.own = c, c.Table
	err := b.fill(p.scenario.Claim.Code, func(string) string { return ours })
	if err == nil && b.step.topic != c.topic {
		err = errors.New("the consumer must read the topic that was made last before this step")
	}
	p.note(b.step, err)
}

// checkSettingsBlocks refuses a block that no consumer takes, since it would count as covered.
func (p *plan) checkSettingsBlocks() {
	for _, b := range p.settingsBlocks {
		if b.consumer == nil {
			p.note(b.step, errors.New("no consumer starts after this step, so nothing would use the block"))
		}
	}
}

func fillSettingsBlock(_ context.Context, w *World, c *call) error {
	block := w.plan.scenario.Claim.Code
	b := w.plan.settingsBlocks[slices.IndexFunc(w.plan.settingsBlocks, func(b *settingsBlock) bool { return b.step == c })]
	return b.fill(block, w.placeholdersOn(c.topic, testenv.Example{Code: block.Code}))
}

var brokerSetting = regexp.MustCompile(`^(?:kafka\.)?(?:bootstrap[._]servers|metadata\.broker\.list)$`)

// fill gives the consumer's step the block's rows, less those that it has itself.
func (b *settingsBlock) fill(block *model.Block, value func(string) string) error {
	settings, err := b.read(block, func(placeholder string) string {
		if kind, name, _ := strings.Cut(placeholder, ":"); kind == "group" {
			return cmp.Or(name, "example") // the consumer's step makes the name private
		}
		return value(placeholder)
	})
	if err != nil {
		return err
	}
	// The consumer has the run's address already, but not the one for TLS.
	client := b.consumer.client()
	maps.DeleteFunc(settings, func(name, _ string) bool { return brokerSetting.MatchString(name) })
	if (testenv.Example{Code: block.Code}).UsesTLS() {
		written := slices.Collect(maps.Keys(settings))
		for name, setting := range client.OverTLS(value("bootstrap"), value("ca")) {
			if !slices.ContainsFunc(written, func(other string) bool { return client.OwnName(other) == name }) {
				settings[name] = setting
			}
		}
	}
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		setting := settings[name]
		same := func(other string) bool { return client.OwnName(other) == client.OwnName(name) }
		if slices.ContainsFunc(b.own, func(row []string) bool { return same(row[0]) }) {
			continue
		}
		if address, _ := foreignAddress(name + "=" + setting); address != "" && value("bootstrap") == ours {
			const reason = "%s would keep the address %q, so no consumer is started: replace it, or give it the value default"
			return &blockFault{fmt.Sprintf(reason, name, userInfo.ReplaceAllString(address, "//")), block.Line}
		}
		rows = append(rows, []string{name, setting})
	}
	b.consumer.Table = append(rows, b.own...)
	return nil
}

// read gives the block's settings, after the step's replacements and without its prefix.
func (b *settingsBlock) read(block *model.Block, value func(string) string) (map[string]string, error) {
	own, err := b.step.pairs()
	if err != nil {
		return nil, err
	}
	lines, err := replace(block, b.shared, own, value)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line.text, " \t") + "\n")
	}
	all, err := parseSettings(cmp.Or(b.step.arg("format"), block.Language), text.String())
	if err != nil {
		return nil, &blockFault{fmt.Sprintf("the block at %s:%d: %v", block.Path, block.Line, err), block.Line}
	}
	settings, prefix := map[string]string{}, ""
	if b.step.has("prefix") {
		prefix = strings.TrimSuffix(b.step.arg("prefix"), ".") + "."
	}
	for name, setting := range all {
		if name, under := strings.CutPrefix(name, prefix); under {
			settings[name] = setting
		}
	}
	if len(settings) == 0 {
		reason := fmt.Sprintf("the block at %s:%d has no setting named %s…", block.Path, block.Line, prefix)
		return nil, &blockFault{strings.TrimSuffix(reason, " named …"), block.Line}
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
		return nil, fmt.Errorf(`its language is %q: write "the properties block", "the YAML block" or "the JSON block"`, format)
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
