package broker_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/tools"
)

var box = tools.Box{Files: os.DirFS("../../drivers"), Notify: func(string, ...any) {}}

func TestTheDefaultImageHasTheLocalBrokersRelease(t *testing.T) {
	assert.Equal(t, "apache/kafka:"+box.Pinned(tools.PinsNamed("kafka")[0]), broker.DefaultImage)
}
