package connect

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/diagnose/look"
)

// Read gives the connection, and any group.id among the settings.
func (s Settings) Read(getenv func(string) string) (c look.Connection, group string, err error) {
	g, err := s.gather(getenv)
	if err != nil {
		return c, "", err
	}
	if c.Brokers, err = g.brokers(); err != nil {
		return c, "", err
	}
	protocol := g["security.protocol"]
	secured := cmp.Or(g["sasl.username"].value, g["ssl.ca.location"].value, g["ssl.certificate.location"].value) != ""
	switch name := strings.ToUpper(protocol.value); {
	case name == "" && secured:
		return c, "", errors.New("the settings have a login or a certificate, and no security.protocol: " +
			"give SSL, SASL_SSL or SASL_PLAINTEXT there, or in KAFKA_SECURITY_PROTOCOL")
	case !slices.Contains([]string{"", "PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"}, name):
		return c, "", protocol.fault("must be PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL")
	default:
		if strings.HasPrefix(name, "SASL") {
			err = g.login(&c)
		}
		if strings.HasSuffix(name, "SSL") && err == nil {
			c.TLS, err = g.tls("")
		}
	}
	if err == nil {
		c.Registry, err = g.registry()
	}
	return c, g["group.id"].value, err
}

var listenerName = regexp.MustCompile(`^\w+://`)

func (g given) brokers() (addresses []string, err error) {
	s := g["bootstrap.servers"]
	for address := range strings.FieldsSeq(strings.ReplaceAll(s.value, ",", " ")) {
		address = listenerName.ReplaceAllString(address, "")
		if !strings.Contains(address[strings.LastIndex(address, "]")+1:], ":") {
			address += ":9092"
		}
		host, port, err := net.SplitHostPort(address)
		if number, portErr := net.LookupPort("tcp", port); err != nil || portErr != nil || number == 0 || host == "" ||
			strings.ContainsAny(host, "@/") {
			return nil, s.fault("must be HOST:PORT, with commas between several")
		}
		addresses = append(addresses, address)
	}
	if len(addresses) == 0 {
		return nil, errors.New("give the bootstrap servers with -b, or as bootstrap.servers in -F")
	}
	return addresses, nil
}

func (g given) login(c *look.Connection) error {
	mechanism := g["sasl.mechanism"]
	c.Mechanism = strings.ToUpper(cmp.Or(mechanism.value, "PLAIN"))
	c.Username, c.Password = g["sasl.username"].value, g["sasl.password"].value
	switch {
	case !slices.Contains([]string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"}, c.Mechanism):
		return mechanism.fault("must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512, since diagnose has no other")
	case c.Username == "" || c.Password == "":
		return g["security.protocol"].fault("asks for SASL, which needs sasl.username and sasl.password, " +
			"sasl.jaas.config, or KAFKA_USERNAME and KAFKA_PASSWORD")
	}
	return nil
}

func (g given) registry() (r look.Registry, err error) {
	s := g["schema.registry.url"]
	if s.value == "" {
		return r, nil
	}
	r.Username, r.Password, _ = strings.Cut(g["basic.auth.user.info"].value, ":")
	scheme, rest, _ := strings.Cut(s.value, "://")
	// The login is cut off first, since one of Dekaf's has slashes, which a URL's may not.
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		r.Username, r.Password, _ = strings.Cut(rest[:at], ":")
		r.Username, r.Password, rest = unescape(r.Username), unescape(r.Password), rest[at+1:]
	}
	rest, _, _ = strings.Cut(rest, ",") // the others are replicas of the first
	r.URL = scheme + "://" + rest
	if parsed, err := url.Parse(r.URL); err != nil || parsed.Host == "" || scheme != "http" && scheme != "https" {
		return r, s.fault("must be a URL that begins with http:// or https://")
	}
	r.TLS, err = g.registryTLS()
	return r, err
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
