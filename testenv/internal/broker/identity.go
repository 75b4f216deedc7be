package broker

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"verifydocs/testenv/internal/driver"
)

// identity is the client certificate of the KAFKA_* variables, or nil. It is one PEM text, of the chain and a
// PKCS #8 key, since that is the only form that every client reads.
func identity(e driver.Endpoint) ([]byte, error) {
	certFile, keyFile := os.Getenv("KAFKA_CERT_FILE"), os.Getenv("KAFKA_KEY_FILE")
	switch {
	case certFile == "" && keyFile == "":
		return nil, nil
	case certFile == "":
		return nil, errors.New("KAFKA_KEY_FILE needs KAFKA_CERT_FILE")
	case !e.TLS:
		return nil, errors.New("KAFKA_CERT_FILE needs KAFKA_SECURITY_PROTOCOL to be SSL or SASL_SSL")
	}
	chain, err := readPEM(certFile)
	if err != nil {
		return nil, fmt.Errorf("KAFKA_CERT_FILE: %w", err)
	}
	keyFile = cmp.Or(keyFile, certFile)
	key, err := readPEM(keyFile)
	if err != nil {
		return nil, fmt.Errorf("KAFKA_KEY_FILE: %w", err)
	}
	if bytes.Contains(key, []byte("BEGIN ENCRYPTED")) || bytes.Contains(key, []byte("4,ENCRYPTED")) {
		return nil, fmt.Errorf("KAFKA_KEY_FILE: %s has a passphrase; openssl pkey writes a copy with none", keyFile)
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err == nil {
		key, err = x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	}
	if err != nil {
		return nil, fmt.Errorf("KAFKA_CERT_FILE and KAFKA_KEY_FILE: %s and %s are not a PEM certificate and its key: %w",
			certFile, keyFile, err)
	}
	var text []byte
	for _, certificate := range pair.Certificate {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})...)
	}
	return append(text, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), nil
}

func readPEM(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), err
}

// saveIdentity writes the identity into dir, and gives its path. With no identity, that is empty.
func saveIdentity(e driver.Endpoint, dir string) (string, error) {
	text, err := identity(e)
	if text == nil {
		return "", err
	}
	path := filepath.Join(dir, "identity.pem")
	return path, os.WriteFile(path, text, 0o600)
}
