package main

// This command gives a script an own client:
//
//	driver [-full] FILE
//		Writes the manual's driver, docs/driver.py, to FILE, as an executable that runs on our Python, which has
//		confluent-kafka. To break it, replace a piece of FILE. With -full it writes a driver that has every ability,
//		which is our librdkafka driver.

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"verifydocs/internal/testkit"
	"verifydocs/testenv"
)

func init() { commands["driver"] = verb{cmdDriver, 1, "[-full] FILE"} }

var driverPython = sync.OnceValues(func() (string, error) {
	env := testenv.New(testenv.Options{})
	defer env.Close()
	return env.Python(context.Background())
})

func cmdDriver(ts *testscript.TestScript, args []string) {
	python, err := driverPython()
	testkit.Need(state(ts).t, err)
	var code string
	if args[0] == "-full" {
		code = "import sys\nsys.dont_write_bytecode = True\n" +
			"sys.path.insert(0, '" + filepath.Join(testkit.Root, "testenv/drivers/python") + "')\n" +
			ts.ReadFile(filepath.Join(testkit.Root, "cmd/verify-docs/testdata/drivers/full.py"))
	} else {
		code = ts.ReadFile(filepath.Join(testkit.Root, "docs/driver.py"))
	}
	file := ts.MkAbs(args[len(args)-1])
	ts.Check(os.MkdirAll(filepath.Dir(file), 0o755))
	ts.Check(os.WriteFile(file, []byte("#!"+python+"\n"+code), 0o755))
}
