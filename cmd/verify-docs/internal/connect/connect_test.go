package connect

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/youmark/pkcs8"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
	"software.sslmate.com/src/go-pkcs12"

	"verifydocs/internal/diagnose/look"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func noVariables(string) string { return "" }

func save(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAPasswordSurvivesEachKindOfFile(t *testing.T) {
	path := save(t, "")
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	rapid.Check(t, func(t *rapid.T) {
		password := rapid.StringMatching(`[!-~é]([ -~é]{0,10}[!-~é])?`).Draw(t, "password")
		jaas := strings.ReplaceAll(`password="`+escape(password)+`";`, `\`, `\\`)
		text := "# ours\nbootstrap.servers = kafka\nsecurity.protocol: sasl_plaintext\nauto.offset.reset=earliest\n" +
			"ssl.crl.location=x\nssl.keystore.type=PEM\nssl.protocol=TLSv1.3\ngroup.instance.id=a\n" +
			rapid.SampledFrom([]string{
				"sasl.password=" + password + "\nsasl.username=team\n",
				"sasl.jaas.config=a.PlainLoginModule required \\\n  username='team' \\\n  " + jaas + "\n",
			}).Draw(t, "dialect")
		windows := strings.ReplaceAll(text, "\n", " \r\n")
		text = rapid.SampledFrom([]string{
			text, "\uFEFF" + windows, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
		}).Draw(t, "saved")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		c, _, err := Settings{File: path}.Read(noVariables)
		require.NoError(t, err)
		assert.Equal(
			t,
			look.Connection{Brokers: []string{"kafka:9092"}, Mechanism: "PLAIN", Username: "team", Password: password},
			c,
		)
	})
}

func TestLaterPlacesOverrideEarlierOnes(t *testing.T) {
	variables := map[string]string{
		"KAFKA_SECURITY_PROTOCOL": "SASL_PLAINTEXT",
		"KAFKA_USERNAME":          "variable",
		"KAFKA_PASSWORD":          "variable",
	}
	c, group, err := Settings{
		File:    save(t, "bootstrap.servers=file:1\nsasl.username=file\nsasl.mechanism=PLAIN\ngroup.id=billing"),
		Given:   []string{"sasl.mechanisms=SCRAM-SHA-512"},
		Brokers: "SASL_PLAINTEXT://a:1, [::1]", Registry: "https://acme/sales/dekaf:t@k%21@registry/prefix",
	}.Read(func(name string) string { return variables[name] })
	require.NoError(t, err)
	c.Registry.TLS = nil
	assert.Equal(t, "billing", group)
	assert.Equal(t, look.Connection{
		Brokers: []string{"a:1", "[::1]:9092"}, Mechanism: "SCRAM-SHA-512", Username: "file", Password: "variable",
		Registry: look.Registry{URL: "https://registry/prefix", Username: "acme/sales/dekaf", Password: "t@k!"},
	}, c)
}

func TestAFaultNamesItsPlaceAndNoValue(t *testing.T) {
	for text, want := range map[string]string{
		"\n\nhunter2":               ":3: the line is not NAME=VALUE",
		"sasl.pasword=hunter2":      ":1: sasl.pasword is no setting; did you mean sasl.password?",
		"security.protocol=hunter2": ":1: security.protocol must be PLAINTEXT,",
		"security.protocol=SASL_SSL\nsasl.mechanism=OAUTHBEARER": ":2: sasl.mechanism must be PLAIN,",
		"security.protocol=SASL_SSL\nsasl.password=hunter2":      ":1: security.protocol asks for SASL",
		"sasl.username=a\nsasl.password=hunter2":                 "no security.protocol",
		"ssl.key.password=hunter2\\u12":                          ":1: ssl.key.password has a backslash",
		"security.protocol=SSL\nssl.truststore.location=hunter2": ":2: ssl.truststore.location names a file that does not exist",
		"security.protocol=SSL\nssl.key.pem=hunter2":             ":2: ssl.key.pem does not give a certificate and its key",
		"schema.registry.url=me:hunter2@registry":                ":1: schema.registry.url must be a URL",
		"bootstrap.servers=me:hunter2@kafka:9092":                ":1: bootstrap.servers must be HOST:PORT",
		"bootstrap.servers=kafka:99999":                          ":1: bootstrap.servers must be HOST:PORT",
	} {
		_, _, err := Settings{
			File: save(t, text+"\n"+map[bool]string{false: "bootstrap.servers=a"}[strings.HasPrefix(text, "boot")]),
		}.Read(
			noVariables,
		)
		if assert.ErrorContains(t, err, want, text) {
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
}

// The server's own certificate serves as the CA and as the client's.
func TestEachKindOfStoreGetsThroughMutualTLS(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	cert, key := server.Certificate(), server.TLS.Certificates[0].PrivateKey
	text := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	plainKey := must(x509.MarshalPKCS8PrivateKey(key))
	certPEM, keyPEM := text("CERTIFICATE", cert.Raw), text("PRIVATE KEY", plainKey)
	encrypted := text("ENCRYPTED PRIVATE KEY", must(pkcs8.MarshalPrivateKey(key, []byte("secret"), nil)))

	store, stored, link := keystore.New(), new(bytes.Buffer), keystore.Certificate{Type: "X509", Content: cert.Raw}
	require.NoError(
		t,
		store.SetTrustedCertificateEntry("ca", keystore.TrustedCertificateEntry{CreationTime: time.Now(), Certificate: link}),
	)
	require.NoError(t, store.SetPrivateKeyEntry(
		"me",
		keystore.PrivateKeyEntry{
			CreationTime:     time.Now(),
			PrivateKey:       plainKey,
			CertificateChain: []keystore.Certificate{link},
		},
		[]byte("secret"),
	))
	require.NoError(t, store.Store(stored, []byte("secret")))

	const stores = "ssl.truststore.location=%s\nssl.keystore.location=%s\nssl.keystore.password=secret\n"
	kcat := "ssl.ca.location=" + save(t, "\uFEFF"+strings.ReplaceAll(certPEM, "\n", "\r\n")) +
		"\nssl.certificate.location=" + save(t, certPEM) + "\nssl.key.location="
	jks := fmt.Sprintf(stores, save(t, stored.String()), save(t, stored.String()))
	inline := strings.NewReplacer("\n", " \\\n").Replace
	get := func(settings, host string) error {
		c, _, err := Settings{Brokers: "a", File: save(t, "security.protocol=SSL\n"+settings)}.Read(noVariables)
		if err != nil {
			return err
		}
		c.TLS.ServerName = host
		response, err := (&http.Client{Transport: &http.Transport{TLSClientConfig: c.TLS, DisableKeepAlives: true}}).Get(
			server.URL,
		)
		if err == nil {
			response.Body.Close()
		}
		return err
	}
	for name, settings := range map[string]string{
		"PEM":              kcat + save(t, keyPEM),
		"an encrypted key": kcat + save(t, encrypted) + "\nssl.key.password=secret",
		"JKS":              jks + "ssl.truststore.password=secret",
		"JKS, unchecked":   jks,
		"PKCS #12": fmt.Sprintf(stores, save(t, string(must(pkcs12.Modern.EncodeTrustStore([]*x509.Certificate{cert}, "secret")))),
			save(t, string(must(pkcs12.Modern.Encode(key, cert, nil, "secret"))))) + "ssl.truststore.password=secret",
		"in the file": "ssl.truststore.certificates=" + inline(certPEM) + "\nssl.keystore.key=" + inline(keyPEM) +
			"\nssl.keystore.certificate.chain=" + inline(certPEM) + "\n",
	} {
		assert.NoError(t, get(settings, ""), name)
	}
	assert.ErrorContains(
		t,
		get(jks+"ssl.truststore.password=wrong", ""),
		":2: ssl.truststore.location names a store that does not open",
	)
	assert.ErrorContains(t, get(kcat+save(t, encrypted), ""), "ssl.key.password does not open")

	const anyName = "\nssl.endpoint.identification.algorithm="
	assert.ErrorContains(t, get(jks, "elsewhere"), "not elsewhere")
	assert.NoError(t, get(jks+anyName, "elsewhere"))
	assert.ErrorContains(t, get(anyName, "elsewhere"), "unknown authority")
}
