package testenv

import (
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/example"
)

// These are the sizes and waits, of the packages behind this one, that a scenario can notice. The reference of the
// steps states them.
const (
	AckSize            = dekaf.AckSize
	AutoCommitInterval = client.AutoCommitInterval
	CrashedSession     = client.CrashedSession
	HoldingLinger      = client.HoldingLinger
	LongestInterval    = broker.LongestInterval
	NextBatchWait      = broker.NextBatchWait
	ProgramGrace       = example.Grace
)
