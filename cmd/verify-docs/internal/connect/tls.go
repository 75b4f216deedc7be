package connect

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"github.com/youmark/pkcs8"
	"software.sslmate.com/src/go-pkcs12"

	"verifydocs/internal/source"
)

// tls reads the TLS settings whose names have a prefix.
func (g given) tls(prefix string) (*tls.Config, error) {
	config := &tls.Config{}
	roots, err := g.roots(prefix, x509.NewCertPool())
	if err != nil {
		return nil, err
	}
	config.RootCAs = roots
	if config.Certificates, err = g.identity(prefix); err != nil {
		return nil, err
	}
	names, given := g[prefix+"ssl.endpoint.identification.algorithm"]
	switch {
	case g["enable.ssl.certificate.verification"].value == "false":
		config.InsecureSkipVerify = true
	case given && (names.value == "" || strings.EqualFold(names.value, "none")):
		// crypto/tls can leave out the host name only by leaving the whole check to us.
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error {
			options := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool()}
			for _, certificate := range state.PeerCertificates[1:] {
				options.Intermediates.AddCert(certificate)
			}
			_, err := state.PeerCertificates[0].Verify(options)
			return err
		}
	}
	return config, nil
}

// registryTLS trusts the system's authorities and the brokers', unless the registry has settings of its own.
func (g given) registryTLS() (*tls.Config, error) {
	config, err := g.tls(forRegistry)
	if err != nil || config.RootCAs != nil {
		return config, err
	}
	system, err := x509.SystemCertPool()
	if err != nil {
		system = x509.NewCertPool()
	}
	config.RootCAs, err = g.roots("", system)
	return config, err
}

// roots adds the authorities to a pool. It returns nil if none are given.
func (g given) roots(prefix string, pool *x509.CertPool) (*x509.CertPool, error) {
	blocks, from, err := g.blocks(prefix+"ssl.ca", g[prefix+"ssl.truststore.password"].value, "")
	if err != nil || from.value == "" {
		return nil, err
	}
	if !pool.AppendCertsFromPEM(encode(blocks)) {
		return nil, from.fault("holds no certificate")
	}
	return pool, nil
}

func (g given) identity(prefix string) ([]tls.Certificate, error) {
	storePassword := g[prefix+"ssl.keystore.password"].value
	keyPassword := cmp.Or(g[prefix+"ssl.key.password"].value, storePassword)
	chain, from, err := g.blocks(prefix+"ssl.certificate", storePassword, keyPassword)
	key, keyFrom, keyErr := g.blocks(prefix+"ssl.key", "", "")
	if err = cmp.Or(err, keyErr); err != nil || from.value+keyFrom.value == "" {
		return nil, err
	}
	blocks := slices.Concat(key, chain)
	for _, block := range blocks {
		if err := decrypt(block, keyPassword); err != nil {
			return nil, cmp.Or(keyFrom, from).fault("has an encrypted key, which ssl.key.password does not open")
		}
	}
	pair, err := tls.X509KeyPair(encode(blocks), encode(blocks))
	if err != nil {
		return nil, cmp.Or(from, keyFrom).fault("does not give a certificate and its key: %v", err)
	}
	return []tls.Certificate{pair}, nil
}

func decrypt(block *pem.Block, password string) (err error) {
	switch {
	case block.Type == "ENCRYPTED PRIVATE KEY":
		var key any
		if key, err = pkcs8.ParsePKCS8PrivateKey(block.Bytes, []byte(password)); err == nil {
			block.Type = "PRIVATE KEY"
			block.Bytes, err = x509.MarshalPKCS8PrivateKey(key)
		}
	case x509.IsEncryptedPEMBlock(block): //nolint:staticcheck // older releases of OpenSSL write keys so
		block.Bytes, err = x509.DecryptPEMBlock(block, []byte(password)) //nolint:staticcheck // the same
		block.Headers = nil
	}
	return err
}

func encode(blocks []*pem.Block) (text []byte) {
	for _, block := range blocks {
		text = append(text, pem.EncodeToMemory(block)...)
	}
	return text
}

// pemLines restores the line breaks that PEM loses as the value of a property.
var pemLines = regexp.MustCompile(`-----(BEGIN|END) [A-Z ]+-----`)

// blocks reads NAME.pem, or the file in NAME.location, which may be PEM, JKS or PKCS #12. It also gives the setting.
func (g given) blocks(name, storePassword, keyPassword string) ([]*pem.Block, setting, error) {
	if inline := g[name+".pem"]; inline.value != "" {
		return decodePEM(pemLines.ReplaceAllString(inline.value, "\n$0\n")), inline, nil
	}
	file := g[name+".location"]
	if file.value == "" || file.value == "probe" { // librdkafka's word for the system's own
		return nil, setting{}, nil
	}
	data, err := readFile(file.value)
	if err != nil {
		return nil, file, file.fault("names a file that %v", source.Tree{}.Explain(err))
	}
	var blocks []*pem.Block
	switch {
	case bytes.HasPrefix(data, []byte{0xfe, 0xed, 0xfe, 0xed}):
		blocks, err = decodeJKS(data, storePassword, keyPassword)
	case bytes.HasPrefix(data, []byte{0x30, 0x82}), bytes.HasPrefix(data, []byte{0x30, 0x83}):
		blocks, err = decodePKCS12(data, storePassword)
	default:
		var text string
		text, err = source.ReadText(bytes.NewReader(data))
		blocks = decodePEM(text)
	}
	if err != nil {
		return nil, file, file.fault("names a store that does not open, so check its password: %v", err)
	}
	return blocks, file, nil
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, source.MaxFileSize))
}

func decodePEM(text string) (blocks []*pem.Block) {
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		blocks = append(blocks, block)
	}
	return blocks
}

func certificate(der []byte) *pem.Block { return &pem.Block{Type: "CERTIFICATE", Bytes: der} }

// decodeJKS gives the first key and its chain or, with no password for a key, the trusted certificates.
func decodeJKS(data []byte, storePassword, keyPassword string) (blocks []*pem.Block, err error) {
	store := keystore.New(keystore.WithOrderedAliases())
	// Java reads a store without its password, and then does not check the digest, which comes last.
	err = store.Load(bytes.NewReader(data), []byte(storePassword))
	if err != nil && (storePassword != "" || len(store.Aliases()) == 0) {
		return nil, err
	}
	for _, alias := range store.Aliases() {
		if trusted, err := store.GetTrustedCertificateEntry(alias); err == nil && keyPassword == "" {
			blocks = append(blocks, certificate(trusted.Certificate.Content))
		}
		if store.IsPrivateKeyEntry(alias) && keyPassword != "" {
			entry, err := store.GetPrivateKeyEntry(alias, []byte(keyPassword))
			for _, link := range entry.CertificateChain {
				blocks = append(blocks, certificate(link.Content))
			}
			return append(blocks, &pem.Block{Type: "PRIVATE KEY", Bytes: entry.PrivateKey}), err
		}
	}
	return blocks, nil
}

func decodePKCS12(data []byte, password string) (blocks []*pem.Block, err error) {
	certificates, err := pkcs12.DecodeTrustStore(data, password)
	if err != nil && !errors.Is(err, pkcs12.ErrIncorrectPassword) {
		key, leaf, chain, chainErr := pkcs12.DecodeChain(data, password)
		if chainErr != nil {
			return nil, chainErr
		}
		var der []byte
		der, err = x509.MarshalPKCS8PrivateKey(key)
		blocks, certificates = []*pem.Block{{Type: "PRIVATE KEY", Bytes: der}}, append([]*x509.Certificate{leaf}, chain...)
	}
	for _, c := range certificates {
		blocks = append(blocks, certificate(c.Raw))
	}
	return blocks, err
}
