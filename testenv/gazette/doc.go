// Package gazette holds the Dekaf model's journals to real Gazette. Its tests run the same scripts on package replicas
// and on real brokers, and compare what every replica answers after every step. The first difference is cut down to the
// steps that it needs.
//
// The tests stand in for what would take minutes. They end a dead broker's lease, wake a suspended journal, and name
// the offset to go on from after the loss of an only replica.
//
// It is a module of its own, so that Gazette and etcd stay out of the binary. Run it with make test-gazette.
package gazette
