package testenv

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
)

type (
	// OwnClient is a client of a repository's own, whose driver speaks the protocol of docs/drivers.md.
	OwnClient = client.Own
	// BrokenDriver is the error of an own client's driver that started, and then did something wrong.
	BrokenDriver = client.Broken
)

// AddClient lets the steps of this process name an own client. Call it before any feature is read. It starts nothing:
// each Env starts the driver on first use, in its Options.Root.
func AddClient(own OwnClient) error {
	reserved := []string{"Kafka", "Dekaf", model.ApacheKafka, model.DekafModel, model.RegistryModel}
	return client.Add(own, slices.Concat(reserved, Languages(), Choosable()))
}

// OwnClients lists the clients that AddClient has added.
func OwnClients() []Client { return client.Added() }

func (o Options) repository() client.Repository {
	return client.Repository{Root: o.Root, PassEnv: o.PassEnv, ReadyWithin: cmp.Or(o.DriverTimeout, time.Minute)}
}

// Client gives one of Needs.Clients as its driver has described it. Only then is it known what an own client can do.
func (s *Session) Client(c Client) Client { return c.DrivenBy(s.drivers[c.Word]) }

// ClientDefaults asks a client for the defaults of some settings, as a model.AsConsumer or a model.AsProducer.
func (s *Session) ClientDefaults(
	ctx context.Context, c Client, role string, settings []string,
) (map[string]history.Default, error) {
	d, err := s.driverOf(c)
	if err != nil {
		return nil, err
	}
	return s.Client(c).Defaults(ctx, d, role, settings)
}

// startAlone starts a driver that nothing shares. It returns a broken one too, which its instance then keeps for
// BrokenDrivers, and whose first request fails with the cause.
func (s *Session) startAlone(ctx context.Context, c Client) (driver.Driver, error) {
	d, err := client.StartAlone(ctx, s.env.host, c, s.env.options.repository())
	if broken, is := errors.AsType[*BrokenDriver](err); is {
		return broken.Driver, nil
	}
	return d, err
}

// BrokenDrivers lists what the drivers of own clients have done wrong while the session used them. Call it after Close,
// since a driver can also fail to stop its client.
func (s *Session) BrokenDrivers() (all []*BrokenDriver) {
	for _, c := range s.needs.Clients {
		all = append(all, c.Fault(s.drivers[c.Word]))
	}
	for _, in := range s.instances {
		all = append(all, in.client.Fault(in.driver))
	}
	all = slices.DeleteFunc(all, func(b *BrokenDriver) bool { return b == nil })
	for _, b := range all {
		b.Problem.Reason = s.Redact(b.Problem.Reason)
	}
	return all
}
