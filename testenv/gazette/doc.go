// Package gazette holds the Dekaf model's journals to real Gazette. Its tests run the same scripts on package replicas
// and on real brokers, and compare what every replica answers after every step.
//
// It is a module of its own, so that Gazette and etcd stay out of the binary. Run it with make test-gazette.
package gazette
