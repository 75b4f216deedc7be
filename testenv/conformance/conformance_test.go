package conformance_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
	"verifydocs/testenv"
	"verifydocs/testenv/conformance"
)

// TestConformance holds our own drivers to their duties. It leaves out only what a descriptor refuses up front.
// The command's tests, in cmd/verify-docs/testdata/drivers, show that the duties catch broken drivers.
func TestConformance(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: os.Getenv("VERIFY_DOCS_KAFKA")})
	t.Cleanup(env.Close)
	for _, client := range testenv.Clients() {
		for _, duty := range conformance.Duties() {
			if !client.Consumer || duty.Vet(client) != nil {
				continue
			}
			t.Run(client.Word+"/"+duty.Name, func(t *testing.T) {
				t.Parallel()
				result := duty.Check(t.Context(), env, client, 3*time.Minute)
				if !result.Started {
					testkit.Need(t, result.Why)
				}
				require.Equal(t, conformance.Passed, result.Status, "%v", result.Why)
			})
		}
	}
}
