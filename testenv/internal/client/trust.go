package client

import (
	"strings"

	"verifydocs/testenv/internal/driver"
)

// Trusting gives the settings with which the client trusts the certificates in a PEM file.
func (c Client) Trusting(file string) map[string]string {
	settings := map[string]string{}
	if c.dialect.connection == nil {
		return settings
	}
	for name, value := range c.dialect.connection(driver.Endpoint{TLS: true, CAFile: file}) {
		if strings.HasPrefix(name, "ssl.") {
			settings[c.dialect.prefix+name] = value
		}
	}
	return settings
}
