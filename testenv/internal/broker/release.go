package broker

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// Release is the release of Apache Kafka that the broker is, or seems to be.
func (b *Broker) Release() string {
	// Confluent's 7.5 is Kafka 3.5, and its 8.0 is Kafka 4.0.
	var major, minor int
	confluents := strings.HasSuffix(b.Version, "-ccs") || strings.HasSuffix(b.Version, "-ce")
	if _, err := fmt.Sscanf(b.Version, "%d.%d", &major, &minor); err == nil && confluents && major >= 7 {
		return fmt.Sprintf("%d.%d", major-4, minor)
	}
	return b.Version
}

func (b *Broker) apiVersions(ctx context.Context) (*kmsg.ApiVersionsResponse, error) {
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName, request.ClientSoftwareVersion = "verify-docs", "1"
	return request.RequestWith(ctx, b.Client)
}

// HasConsumerProtocol reports whether the broker has turned on the group protocol of KIP-848.
// Kafka 3.9 lists its requests and then refuses them, so only the feature tells.
func (b *Broker) HasConsumerProtocol(ctx context.Context) (bool, error) {
	if b.Name == Embedded {
		return true, nil
	}
	reply, err := b.apiVersions(ctx)
	return err == nil && slices.ContainsFunc(reply.FinalizedFeatures, func(f kmsg.ApiVersionsResponseFinalizedFeature) bool {
		return f.Name == "group.version" && f.MaxVersionLevel >= 1
	}), err
}
