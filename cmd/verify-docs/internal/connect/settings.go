// Package connect reads the connection settings of diagnose, in the names of librdkafka and of the Java client.
// A value may be a secret, so its errors name a setting and its place, and repeat no value but a file's name.
package connect

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/magiconair/properties"

	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
)

// Settings are the flags that say how to connect: -b, -r, -F and -X.
type Settings struct {
	Brokers, Registry, File string
	Given                   []string
}

// setting is a value, and where it was given.
type setting struct{ name, value, place string }

func (s setting) fault(format string, args ...any) error {
	return fmt.Errorf("%s: %s %s", s.place, s.name, fmt.Sprintf(format, args...))
}

// given has the last value of each setting, under the first of its names.
type given map[string]setting

// known maps each name of a setting to its first. Any other setting is a consumer's own business.
var known = map[string]string{}

func init() {
	for names := range strings.FieldsSeq(`
		bootstrap.servers,metadata.broker.list group.id security.protocol
		sasl.mechanism,sasl.mechanisms sasl.username sasl.password sasl.jaas.config
		ssl.ca.location,ssl.truststore.location ssl.ca.pem,ssl.truststore.certificates ssl.truststore.password
		ssl.certificate.location,ssl.keystore.location ssl.certificate.pem,ssl.keystore.certificate.chain
		ssl.key.location ssl.key.pem,ssl.keystore.key ssl.keystore.password ssl.key.password
		ssl.crl.location ssl.endpoint.identification.algorithm enable.ssl.certificate.verification
		schema.registry.url basic.auth.user.info,schema.registry.basic.auth.user.info`) {
		all := strings.Split(names, ",")
		for _, name := range all {
			known[name] = all[0]
			if strings.HasPrefix(name, "ssl.") {
				known[forRegistry+name] = forRegistry + all[0]
			}
		}
	}
}

// forRegistry begins the name of a TLS setting that is for the registry alone.
const forRegistry = "schema.registry."

var variables = map[string]string{
	"KAFKA_SECURITY_PROTOCOL": "security.protocol", "KAFKA_SASL_MECHANISM": "sasl.mechanism",
	"KAFKA_USERNAME": "sasl.username", "KAFKA_PASSWORD": "sasl.password", "KAFKA_CA_FILE": "ssl.ca.location",
	"KAFKA_CERT_FILE": "ssl.certificate.location", "KAFKA_KEY_FILE": "ssl.key.location",
}

// gather reads the variables, the file, -X and the flags, each of which overrides those before it.
func (s Settings) gather(getenv func(string) string) (given, error) {
	g := given{}
	for variable, name := range variables {
		if value := getenv(variable); value != "" {
			g[name] = setting{variable, value, "the environment"}
		}
	}
	if s.File != "" {
		if err := g.readFile(s.File); err != nil {
			return nil, err
		}
	}
	for _, pair := range s.Given {
		name, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, errors.New("-X takes NAME=VALUE")
		}
		if err := g.set(setting{name, value, "-X"}); err != nil {
			return nil, err
		}
	}
	if s.Brokers != "" {
		g["bootstrap.servers"] = setting{"the address", s.Brokers, "-b"}
	}
	if s.Registry != "" {
		g["schema.registry.url"] = setting{"the address", s.Registry, "-r"}
	}
	return g, nil
}

var jaasOption = regexp.MustCompile(`\b(username|password)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s;"']+))`)

func (g given) set(s setting) error {
	name, isKnown := known[s.name]
	if !isKnown {
		if meant := suggest.Misspelt(s.name, slices.Sorted(maps.Keys(known))); meant != "" {
			return s.fault("is no setting; did you mean %s?", meant)
		}
		return nil
	}
	if g[name] = s; name != "sasl.jaas.config" {
		return nil
	}
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`).Replace
	for _, option := range jaasOption.FindAllStringSubmatch(s.value, -1) {
		g["sasl."+option[1]] = setting{s.name, unescape(cmp.Or(option[2:]...)), s.place}
	}
	return nil
}

// verbatim are the settings that only librdkafka has. In kcat's files a backslash is an ordinary character.
var verbatim = []string{"sasl.username", "sasl.password", "ssl.ca.location", "ssl.certificate.location", "ssl.key.location"}

var settingLine = regexp.MustCompile(`^([\w.-]+)\s*[=:]\s*(.*)$`)

func (g given) readFile(path string) error {
	text, err := readText(path)
	if err != nil {
		return fmt.Errorf("-F %s %w", path, err)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i := 0; i < len(lines); i++ {
		line, place := strings.TrimSpace(lines[i]), fmt.Sprintf("%s:%d", path, i+1)
		if line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		parts := settingLine.FindStringSubmatch(line)
		if parts == nil {
			return fmt.Errorf("%s: the line is not NAME=VALUE", place)
		}
		s := setting{parts[1], parts[2], place}
		if !slices.Contains(verbatim, s.name) {
			for goesOn(s.value) && i+1 < len(lines) {
				i++
				s.value = strings.TrimSuffix(s.value, `\`) + strings.TrimSpace(lines[i])
			}
			loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
			parsed, err := loader.LoadBytes([]byte("value=" + s.value))
			if err != nil {
				return s.fault("has a backslash that is no escape; write it twice")
			}
			s.value, _ = parsed.Get("value")
		}
		if err := g.set(s); err != nil {
			return err
		}
	}
	return nil
}

// goesOn reports whether a line ends in a backslash that is not itself escaped.
func goesOn(line string) bool { return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 }

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", source.Tree{}.Explain(err)
	}
	defer file.Close()
	return source.ReadText(file)
}
