package broker

import (
	"context"
	"fmt"
	"strings"

	"verifydocs/testenv/internal/tools"
)

// StartSecured is StartLocal with further properties, and with further listeners, whose addresses it gives by name.
func StartSecured(
	ctx context.Context, app tools.Built, scratch, more string, listeners ...string,
) (*Broker, map[string]string, error) {
	free, err := freeAddresses(2 + len(listeners))
	if err != nil {
		return nil, nil, err
	}
	addresses, all := map[string]string{}, ""
	for i, name := range listeners {
		addresses[name] = free[2+i]
		all += name + "://" + free[2+i] + ","
	}
	properties := strings.ReplaceAll(fmt.Sprintf(localProperties, free[0], free[1]), "=PLAINTEXT:", "="+all+"PLAINTEXT:")
	b, err := startJVM(ctx, app, scratch, free[0], []byte(properties+more))
	return b, addresses, err
}
