package testenv

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhichSettingsBringNames(t *testing.T) {
	for setting, brings := range map[string]bool{
		"group_id=billing": true, "groupIdPrefix=billing": true, "groupidprefix=billing": true, "group.id=": true,
		"transactional.id=a": true, "transactional_id=a": true, "Producer.Transaction.ID=a": true,
		"group.id=billing": false, "kafka.group.id=billing": false, "group.instance.id=a": false,
		"transactional.id=default": false, "client.id=group.id": false,
	} {
		assert.Equal(t, brings, Needs{Settings: []string{"acks=1", setting}}.mayUseSharedNames(), setting)
	}
}

func TestWhichSettingsHoldAForeignAddress(t *testing.T) {
	for setting, name := range map[string]string{
		"bootstrap.servers=kafka": "bootstrap.servers", "bootstrap_servers=[::1]": "bootstrap_servers",
		"kafka.bootstrap.servers=\uE000,b:9092": "kafka.bootstrap.servers", "metadata.broker.list=b": "metadata.broker.list",
		"bootstrap.servers=\uE000": "", "bootstrap.servers=default": "", "client.id=kafka:9092": "",
	} {
		assert.Equal(t, name, Needs{Settings: []string{setting}}.foreignAddress(), setting)
	}
}
