package testenv

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sessionAt(t *testing.T, root string) *Session {
	env := New(Options{Root: root})
	t.Cleanup(env.Close)
	s, err := env.Open(t.Context(), Needs{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close(t.Context(), time.Minute) })
	return s
}

func TestTheRootIsTheWorkingDirectoryByDefault(t *testing.T) {
	_, err := os.Stat(sessionAt(t, "").Root() + "/product_test.go")
	assert.NoError(t, err)
}

func TestOnlyTheRootItselfIsLeftOutOfResults(t *testing.T) {
	s := sessionAt(t, "/srv/acme")
	assert.Equal(t, `{root} {root}/a:{root} -I{root} "file://{root}" in {root}.`,
		s.WithoutRoot(`/srv/acme /srv/acme/a:/srv/acme -I/srv/acme "file:///srv/acme" in /srv/acme.`))
	const others = "/srv/acme2 /srv/acme-old /srv/acme.txt /old/srv/acme ./srv/acme"
	assert.Equal(t, others, s.WithoutRoot(others))
	assert.Equal(t, "a / b", sessionAt(t, "/").WithoutRoot("a / b"))
}
