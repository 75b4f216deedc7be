package main

// variables are environment variables that serve one purpose. This file lists every one that a user may set, and a test
// fails if the code reads another.
type variables struct {
	title string
	all   []entry
}

var kafkaVariables = variables{"Your own broker", []entry{
	{"KAFKA_SECURITY_PROTOCOL", "for your own broker: PLAINTEXT (the default), SSL, SASL_PLAINTEXT or SASL_SSL"},
	{"KAFKA_SASL_MECHANISM", "PLAIN (the default), SCRAM-SHA-256 or SCRAM-SHA-512"},
	{"KAFKA_USERNAME", "the SASL user"},
	{"KAFKA_PASSWORD", "that user's password"},
	{"KAFKA_CA_FILE", "a PEM file of certificates to trust, in place of the system's"},
	{"KAFKA_CERT_FILE", "a client certificate in PEM, followed by any intermediate ones"},
	{"KAFKA_KEY_FILE", "its key in PEM, with no passphrase, unless the certificate's file has it"},
}}

var dekafVariables = variables{"A live Dekaf", []entry{
	{"DEKAF_BOOTSTRAP", "for --live: the HOST:PORT of Dekaf, which is reached over SASL_SSL"},
	{"DEKAF_REGISTRY", "the https URL of its registry, without credentials"},
	{"DEKAF_TOPIC", "a topic that has data"},
	{"DEKAF_USERNAME", "the SASL user"},
	{"DEKAF_PASSWORD", "that user's password"},
	{"DEKAF_CA_FILE", "a PEM file of a private CA, if it has one"},
}}

var toolVariables = variables{"Downloads and Java", []entry{
	{"VERIFY_DOCS_CACHE", "where downloads go (default verify-docs, in your cache directory). " +
		"Maven, pip, npm and Go fetch them with your own settings and proxy"},
	{"JAVA_HOME", "the JDK (default the java on the PATH, unless Homebrew has one that runs more clients)"},
}}

var dockerVariables = variables{"Containers", []entry{
	{"DOCKER_HOST", "the container engine, which must be on this machine (default that of Docker's current context)"},
	{"TESTCONTAINERS_HUB_IMAGE_NAME_PREFIX", "a mirror to pull Docker Hub's images through"},
}}

var outputVariables = variables{"Output", []entry{
	{"GITHUB_ACTIONS", "if true, annotate the pages and write a job summary"},
	{"TERM", "if dumb, do not redraw a line of progress"},
}}
