package steps

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

const startOffset = `(?P<offset>\d{1,18}|BEGINNING|END|STORED|TAIL\(` + number + `\))`

var (
	theConsumer = `(?:the (?:consumer|query|job)(?: ` + named("who") + `)?|` + named("who") + `)`
	ofConsumer  = []role{aConsumer}
)

// consumer is a consumer as planned, with its group by the scenario's name. The real one is there once it has started.
type consumer struct {
	*testenv.Consumer
	spec testenv.ConsumerSpec
	// stop is the step that has stopped it, while planning.
	stop *call
	// failure is the step that expects an error of its present life, while planning.
	failure *call
	// upsets are those of its present life, while planning.
	upsets []*call
	// lives counts its starts, while planning.
	lives int
}

// clientWords lists the words for the consumers and producers that pass the test.
func clientWords(is func(testenv.Client) bool) []string {
	return wordsOf(is, testenv.Client.ConsumerWords)
}

// decoderWords is clientWords for decoders.
func decoderWords(is func(testenv.Client) bool) []string { return wordsOf(is, testenv.Client.Words) }

func wordsOf(is func(testenv.Client) bool, names func(testenv.Client) []string) (words []string) {
	for _, c := range testenv.Clients() {
		for _, word := range names(c) {
			if is(c) && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// clientForm is a pattern for what may follow a client's name, as in "kcat -G".
func clientForm() string {
	var forms []string
	for _, c := range testenv.Clients() {
		for _, form := range c.Forms() {
			forms = append(forms, regexp.QuoteMeta(form))
		}
	}
	return `(?: (?P<form>` + strings.Join(forms, "|") + `))?`
}

// oneOf gives a pattern for one of these clients, and the list of them for the manual.
func oneOf(words []string) (pattern, listed string) {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = regexp.QuoteMeta(word)
	}
	last := len(words) - 1
	return `(?P<client>` + strings.Join(quoted, "|") + `)`,
		"`" + strings.Join(words[:last], "`, `") + "` or `" + words[last] + "`"
}

func (c *call) client() testenv.Client {
	client, _ := testenv.ClientNamed(c.arg("client"))
	return client
}

func consumerPhrases() []*phrase {
	client, clients := oneOf(clientWords(func(c testenv.Client) bool { return c.Consumer }))
	_, assigners := oneOf(clientWords(func(c testenv.Client) bool { return c.Assigns }))
	start := func(p phrase) *phrase {
		p.pattern = `an? ` + client + clientForm() + ` (?:consumer|query|job)` + newName +
			`(?: in group ` + named("group") + `)?` + p.pattern + `(?: with:)?`
		p.argument, p.settings, p.on, p.plan, p.run = model.TableAfterColon, true, aTopic, planConsumer, startConsumer
		p.ignores = anAction
		return &p
	}
	return []*phrase{
		start(phrase{
			usage: `a CLIENT consumer ["NAME"] [in group "GROUP"] starts [on "TOPIC"] [with:]`,
			meaning: "CLIENT is " + clients + ". It may also be `kcat -G`, `kcat -C` or `Flink KafkaSource`. " +
				"A client that needs a group and is given none gets one of its own. " +
				"`query` and `job` can stand for `consumer` in every step. " +
				"Returns once the scenario is [at rest](#a-scenario-at-rest). An error of the client " +
				"fails the scenario unless a step expects it. A setting that the client does not know is a " +
				"fault of the feature. A setting with the value `default` is left unset, and `{topic}` in a value " +
				"is the topic's name. Three more rows describe its [handler](#handlers).",
			example: "a librdkafka consumer in group \"billing\" starts with:\n| auto.offset.reset | earliest |",
			pattern: ` starts` + topicAfter("on"),
		}),
		start(phrase{
			usage: `a CLIENT consumer ["NAME"] [in group "GROUP"] is assigned partition N [of "TOPIC"] at OFFSET ` +
				`[by its rebalance callback] [with:]`,
			meaning: "OFFSET is a number, `BEGINNING`, `END`, `STORED` or `TAIL(n)`. CLIENT is " + assigners +
				", and takes the partition directly, without joining the group. " +
				"The callback form subscribes, and then calls `assign` at every rebalance.",
			example: "a librdkafka consumer is assigned partition 3 at 1234",
			pattern: ` is assigned ` + aPartition + ` at ` + startOffset + `(?P<callback> by its rebalance callback)?`,
		}),
		{
			usage: `the consumer|"NAME" stops`, example: "the consumer stops",
			meaning: "One more poll, then a normal close, with the commits that this client then makes.",
			pattern: theConsumer + ` stops`, about: ofConsumer,
			plan: func(_ *plan, c *call) error {
				c.actor().consumer.stop = cmp.Or(c.actor().consumer.stop, c)
				return nil
			},
			run: whileSound(func(ctx context.Context, _ *World, c *call) error {
				return c.actor().consumer.Stop(ctx, c.returns)
			}),
		},
		{
			usage: `the consumer|"NAME" restarts [with:]`, example: "the query restarts with:\n| failOnDataLoss | false |",
			meaning: "Stops it if it runs, and starts it with the same group, settings and Spark checkpoint. " +
				"The table changes settings, and `default` unsets one.",
			pattern:  theConsumer + ` restarts(?: with:)?`,
			argument: model.TableAfterColon, settings: true, about: ofConsumer,
			plan: func(p *plan, c *call) error { return p.startLife(c) },
			run:  whileSound(restartConsumer),
		},
	}
}

func planConsumer(p *plan, c *call) error {
	a, err := p.addActor(c, aConsumer, c.client().Word)
	a.consumer = &consumer{spec: c.spec(c.arg("group"), map[string]string{})}
	p.uses(c)
	return cmp.Or(err, p.startLife(c))
}

func (c *call) spec(group string, settings map[string]string) testenv.ConsumerSpec {
	return testenv.ConsumerSpec{
		Client: c.client(), Form: c.arg("form"), Group: group, Settings: settings,
		Offset: c.arg("offset"), Partition: c.partition(), Callback: c.has("callback"),
	}
}

// startLife plans a start or a restart, with the step's settings.
func (p *plan) startLife(c *call) error {
	a := c.actor()
	spec := &a.consumer.spec
	settings, _ := c.pairs()
	*spec = spec.Restarted(settings)
	if stop := a.consumer.stop; stop != nil {
		stop.returns = p.asked < stop.index
	}
	a.consumer.stop, a.consumer.failure, a.consumer.upsets = nil, nil, nil
	a.consumer.lives++
	p.bringForward(a)
	if spec.InGroup() == "" {
		if spec.NeedsGroup() { // it gets one that no step can name
			p.lastGroup = ""
		}
		return spec.Vet()
	}
	g := p.join(spec.InGroup(), a.topic)
	if !slices.Contains(g.consumers, a) {
		g.consumers = append(g.consumers, a)
	}
	for _, other := range g.consumers {
		if o := other.consumer; other != a && other.topic == a.topic && o.stop == nil && o.spec.Joins() && spec.Joins() {
			if err := cmp.Or(spec.VetShare(), o.spec.VetShare()); err != nil {
				return cmp.Or(spec.Vet(), err)
			}
		}
	}
	return spec.Vet()
}

// settings is the step's table, with the run's own names for the topic and for a group.
func (w *World) settings(c *call) map[string]string {
	settings, _ := c.pairs()
	for name, value := range settings {
		settings[name] = strings.ReplaceAll(value, "{topic}", c.topic.Name)
	}
	client := c.actor().consumer.spec.Client
	for name, group := range c.options() {
		if group != "" && client.OwnName(name) == client.OwnName(client.GroupSetting()) {
			settings[name] = w.session.Group(group)
		}
	}
	return settings
}

func startConsumer(ctx context.Context, w *World, c *call) error {
	spec := c.spec(w.group(c.arg("group")), w.settings(c))
	spec.Crashes, spec.NotesCommits = c.actor().consumer.spec.Crashes, c.actor().notesCommits
	started, err := c.topic.Consume(ctx, spec)
	if started != nil {
		c.actor().consumer.Consumer = started
		c.begin(started.Who)
	}
	return err
}

func restartConsumer(ctx context.Context, w *World, c *call) error {
	a := c.actor()
	if err := cmp.Or(a.consumer.Stop(ctx, true), w.sound(a)); err != nil {
		return err
	}
	c.begin(a.who)
	return a.consumer.Restart(ctx, w.settings(c))
}

// whileSound runs a step unless its consumer has an error that no step has expected.
func whileSound(run func(context.Context, *World, *call) error) func(context.Context, *World, *call) error {
	return func(ctx context.Context, w *World, c *call) error {
		if err := w.sound(c.actor()); err != nil {
			return err
		}
		return run(ctx, w, c)
	}
}
