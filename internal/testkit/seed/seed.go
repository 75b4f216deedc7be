// Package seed makes property tests repeatable.
package seed

import (
	"errors"
	"flag"
	"testing"

	_ "pgregory.net/rapid" // defines the flags
)

// Main runs a package's tests with a fixed seed. Pass -rapid.seed=0 for a random one.
func Main(m *testing.M) {
	err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500"), flag.Set("rapid.nofailfile", "true"))
	if err != nil {
		panic(err)
	}
	m.Run()
}
