package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/IBM/sarama"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/suggest"
	"verifydocs/testenv/internal/driver"
)

// VetDefaults returns a *blame.Unavailable if the client cannot be asked for its defaults.
func (c Client) VetDefaults() error {
	if !c.reportsDefaults {
		return blame.Cannot("our %s driver cannot ask its client for defaults", c.Word)
	}
	return c.Offers(driver.CanDefaults)
}

// Defaults asks the client's driver for the defaults of some settings, in one of the roles of package model. A setting
// that the client does not report is a *blame.Misuse. With no settings, it gives all that the client reports.
func (c Client) Defaults(
	ctx context.Context, d driver.Driver, role string, settings []string,
) (map[string]history.Default, error) {
	if err := c.VetDefaults(); err != nil {
		return nil, err
	}
	r := driver.Request{Op: driver.Defaults, Client: c.Name, Role: role}
	for _, setting := range settings {
		name, _ := c.dialect.plain(setting, "")
		r.Keys = append(r.Keys, name)
	}
	reply, err := d.Call(ctx, r, nil)
	switch {
	case err != nil:
		return nil, blame.AsUnavailable(err)
	case reply.Error != "":
		return nil, blame.Cannot("the %s %s cannot report its defaults: %s", c.Word, role, reply.Error)
	}
	for i, name := range r.Keys {
		value, known := reply.Defaults[name]
		if !known {
			reason := fmt.Sprintf("the %s %s reports no setting %s", c.Word, role, name)
			if nearest := suggest.Nearest(c.OwnName(name), slices.Sorted(maps.Keys(reply.Defaults)), 0); nearest != "" {
				reason += "; " + suggest.DidYouMean(nearest)
			}
			return nil, blame.Misused("%s", reason)
		}
		reply.Defaults[settings[i]] = value
	}
	return reply.Defaults, nil
}

// goDefault spells a value of a Go client. constants are the package's names for values, each of which is a further
// spelling of the value that it equals.
func goDefault(v reflect.Value, pkg string, constants map[string]any) (d history.Default) {
	if !v.IsValid() {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		if reflect.DeepEqual(constants[name], v.Interface()) {
			d = append(d, name, pkg+"."+name)
		}
	}
	switch value := v.Interface().(type) {
	case time.Duration:
		return history.Default{value.String()}
	case sarama.KafkaVersion, sarama.CompressionCodec:
		d = append(d, fmt.Sprint(value))
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return append(d, v.Bool())
	case kind == reflect.String:
		return append(d, v.String())
	case v.CanInt():
		return append(d, json.Number(fmt.Sprint(v.Int())))
	case v.CanUint():
		return append(d, json.Number(fmt.Sprint(v.Uint())))
	case v.CanFloat():
		return append(d, json.Number(fmt.Sprint(v.Float())))
	case d != nil || kind != reflect.Struct && v.IsZero():
		return d
	}
	return history.Default{struct{}{}}
}

// saramaDefaults gives each field of a new Config, which serves both roles, by its path.
func saramaDefaults(driver.Request) (map[string]history.Default, error) {
	all := map[string]history.Default{}
	var walk func(prefix string, parent reflect.Value)
	walk = func(prefix string, parent reflect.Value) {
		for field, v := range parent.Fields() {
			switch path := prefix + field.Name; {
			case !field.IsExported():
			case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[sarama.KafkaVersion]():
				walk(path+".", v)
			default:
				all[path] = goDefault(v, "sarama", saramaConstants)
			}
		}
	}
	walk("", reflect.ValueOf(*sarama.NewConfig()))
	return all, nil
}

// franzNames are options to offer in place of a misspelt one, since franz-go cannot list those that it has.
var franzNames = strings.Fields(`AllowAutoTopicCreation AutoCommitInterval AutoCommitMarks BlockRebalanceOnPoll
	BrokerMaxReadBytes BrokerMaxWriteBytes ClientID ConnIdleTimeout ConsumeResetOffset ConsumeStartOffset DialTimeout
	DisableAutoCommit DisableIdempotentWrite FetchIsolationLevel FetchMaxBytes FetchMaxPartitionBytes FetchMaxWait
	FetchMinBytes HeartbeatInterval InstanceID MaxBufferedBytes MaxBufferedRecords MaxConcurrentFetches MetadataMaxAge
	MetadataMinAge ProduceRequestTimeout ProducerBatchMaxBytes ProducerLinger RebalanceTimeout RecordDeliveryTimeout
	RecordRetries RequestRetries RequestTimeoutOverhead RequiredAcks RetryTimeout SessionTimeout TransactionTimeout`)

var franzConstants = map[string]any{
	"NewOffset().AtStart()": kgo.NewOffset().AtStart(), "NewOffset().AtEnd()": kgo.NewOffset().AtEnd(),
	"AllISRAcks()": kgo.AllISRAcks(), "LeaderAck()": kgo.LeaderAck(), "NoAck()": kgo.NoAck(),
}

// franzDefaults asks a new client, which serves both roles and can dial nothing, for the value of each option.
func franzDefaults(r driver.Request) (map[string]history.Default, error) {
	client, err := kgo.NewClient(kgo.Dialer(func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("this client only reports its defaults")
	}))
	if err != nil {
		return nil, err
	}
	defer client.Close()
	all := map[string]history.Default{}
	for _, name := range slices.Concat(franzNames, r.Keys) {
		switch values := client.OptValues(name); {
		case name == "FetchIsolationLevel": // the client gives the number that Kafka's protocol has for the level
			levels := map[string]any{"ReadUncommitted()": int8(0), "ReadCommitted()": int8(1)}
			all[name] = goDefault(reflect.ValueOf(values[0]), "kgo", levels)
		case len(values) == 1:
			all[name] = goDefault(reflect.ValueOf(values[0]), "kgo", franzConstants)
		case len(values) == 2 && values[1] == true: // the second value says whether there is a first
			all[name] = goDefault(reflect.ValueOf(values[0]), "kgo", nil)
		case len(values) == 2 && values[1] == false:
			all[name] = nil
		case len(values) > 0:
			all[name] = history.Default{struct{}{}}
		}
	}
	return all, nil
}
