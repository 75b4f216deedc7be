package run

import "verifydocs/testenv"

// lane is a queue of scenarios with workers of its own, so that a slow client stays
// busy while others wait, and no worker waits for a JVM that its scenario does not use.
type lane struct {
	name    string
	workers int
	// startCost and cost are rough tenths of a second: to start its JVM, and for each scenario.
	startCost, cost int
	// patience multiplies the step deadline.
	patience int
}

func laneOf(needs testenv.Needs) lane {
	switch jvm := needs.JVM(); {
	case needs.Serial():
		return lane{"DStream", 1, 80, 8, 1}
	case jvm == "":
		return lane{"no JVM", 8, 0, 1, 1}
	case jvm == "PySpark": // starts a JVM inside a step
		return lane{jvm, 1, 0, 200, 4}
	case jvm == "Java":
		return lane{jvm, 3, 10, 2, 1}
	default:
		return lane{jvm, 4, 80, 6, 1}
	}
}
