package client

import "verifydocs/testenv/internal/driver"

// OverTLS gives the settings with which the client connects to an address, and trusts the certificates in a PEM file.
// It gives none for a client that takes these in another way than as settings.
func (c Client) OverTLS(bootstrap, file string) map[string]string {
	settings, d := map[string]string{}, c.dialect
	if d.connection == nil || d.private {
		return settings
	}
	plain := d.connection(driver.Endpoint{Bootstrap: "elsewhere", TLS: true})
	for name, value := range d.connection(driver.Endpoint{Bootstrap: bootstrap, TLS: true, CAFile: file}) {
		if plain[name] != value {
			settings[d.prefix+name] = value
		}
	}
	return settings
}
