package dekaf

import (
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// An api is a request type that Dekaf advertises. Versions below min are
// served too, for clients that do not negotiate.
type api struct {
	min, max  int16
	handle    handler // nil drops the connection
	anonymous bool    // allowed before authentication
}

type handler func(*session, kmsg.Request) (kmsg.Response, error)

// typed adapts a handler of one request type.
func typed[R kmsg.Request](handle func(*session, R) (kmsg.Response, error)) handler {
	return func(c *session, req kmsg.Request) (kmsg.Response, error) { return handle(c, req.(R)) }
}

// apis is filled in init because the ApiVersions handler reads it.
var apis map[kmsg.Key]api

func init() {
	apis = map[kmsg.Key]api{
		kmsg.Produce:              {min: 3, max: 9, handle: typed((*session).produce)},
		kmsg.Fetch:                {min: 4, max: 12, handle: typed((*session).fetch)},
		kmsg.ListOffsets:          {min: 4, max: 9, handle: typed((*session).listOffsets)},
		kmsg.Metadata:             {min: 9, max: 9, handle: typed((*session).metadata)},
		kmsg.OffsetCommit:         {min: 6, max: 6, handle: typed((*session).offsetCommit)},
		kmsg.OffsetFetch:          {max: 7, handle: typed((*session).offsetFetch)},
		kmsg.FindCoordinator:      {max: 2, handle: (*session).findCoordinator, anonymous: true},
		kmsg.JoinGroup:            {max: 9, handle: typed((*session).joinGroup)},
		kmsg.Heartbeat:            {max: 4, handle: (*session).forward},
		kmsg.LeaveGroup:           {max: 5, handle: (*session).forward},
		kmsg.SyncGroup:            {max: 5, handle: (*session).forward},
		kmsg.ListGroups:           {max: 5, handle: (*session).listGroups},
		kmsg.SASLHandshake:        {max: 1, handle: typed((*session).saslHandshake), anonymous: true},
		kmsg.ApiVersions:          {max: 4, handle: (*session).apiVersions, anonymous: true},
		kmsg.DeleteTopics:         {min: 3, max: 3},
		kmsg.OffsetForLeaderEpoch: {min: 2, max: 2, handle: typed((*session).offsetForLeaderEpoch)},
		kmsg.TxnOffsetCommit:      {min: 2, max: 2},
		kmsg.DescribeConfigs:      {max: 4, handle: typed((*session).describeConfigs)},
		kmsg.SASLAuthenticate:     {max: 2, handle: typed((*session).saslAuthenticate), anonymous: true},
		kmsg.DeleteGroups:         {max: 2, handle: (*session).forward},
	}
}

// apiVersions lists what Dekaf advertises. A client that asks with a newer
// version is dropped like any other, and not told which to use as in KIP-511.
func (*session) apiVersions(kmsg.Request) (kmsg.Response, error) {
	resp := kmsg.NewPtrApiVersionsResponse()
	for _, key := range slices.Sorted(maps.Keys(apis)) {
		resp.ApiKeys = append(resp.ApiKeys, kmsg.ApiVersionsResponseApiKey{
			ApiKey: key.Int16(), MinVersion: apis[key].min, MaxVersion: apis[key].max,
		})
	}
	return resp, nil
}
