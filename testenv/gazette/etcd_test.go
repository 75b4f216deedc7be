package gazette

import (
	"context"
	"fmt"
	"net/url"

	etcd "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"
)

// An etcdServer is etcd on loopback, with a client of it.
type etcdServer struct {
	*etcd.Client
	server *embed.Etcd
}

func startEtcd(ctx context.Context, dir string) (*etcdServer, error) {
	anyPort := []url.URL{{Scheme: "http", Host: "127.0.0.1:0"}}
	config := embed.NewConfig()
	config.Dir, config.UnsafeNoFsync, config.EnableGRPCGateway = dir, true, false
	config.TickMs, config.ElectionMs = 10, 50 // its one member has nobody to wait for
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())
	config.ListenClientUrls, config.AdvertiseClientUrls = anyPort, anyPort
	config.ListenPeerUrls, config.AdvertisePeerUrls = anyPort, anyPort
	config.InitialCluster = config.InitialClusterFromName(config.Name)
	server, err := embed.StartEtcd(config)
	if err != nil {
		return nil, fmt.Errorf("starting etcd: %w", err)
	}
	var client *etcd.Client
	select {
	case <-server.Server.ReadyNotify():
		client, err = etcd.New(etcd.Config{Endpoints: []string{server.Clients[0].Addr().String()}, Logger: zap.NewNop()})
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		server.Close()
		return nil, fmt.Errorf("starting etcd: %w", err)
	}
	return &etcdServer{client, server}, nil
}

func (e *etcdServer) stop() {
	e.Close()
	e.server.Close()
}
