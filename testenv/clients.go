package testenv

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// Client is a client library that scenarios can run.
type Client struct {
	// Word names it in steps, and Name in results.
	Word, Name string
	// Decoder is true when it decodes Avro, and Consumer when it reads topics.
	Consumer, Decoder bool
	// Assigns is true when it can take one partition at an offset, without a rebalance.
	Assigns bool
	// JVM names the JVM that it runs in, if any.
	JVM string

	groupless bool // it can read without a group
	start     func(*Env, context.Context) (driver.Driver, error)
}

// Clients lists every client.
func Clients() []Client {
	return []Client{
		{Word: "franz-go", Name: "franz-go", Consumer: true, Assigns: true, start: (*Env).franz},
		{Word: "librdkafka", Name: "librdkafka", Consumer: true, Assigns: true, start: (*Env).librdkafka},
		{Word: "kcat", Name: "kcat", Consumer: true, Assigns: true, groupless: true, start: (*Env).kcat},
		{Word: "Java", Name: "java", Consumer: true, Assigns: true, JVM: javaApp.Name, start: onJVM(javaApp)},
		{Word: "Flink", Name: "flink", Consumer: true, groupless: true, JVM: flinkApp.Name, start: onJVM(flinkApp)},
		{Word: "DStream", Name: "spark-dstream", Consumer: true, JVM: spark4App.Name, start: onJVM(spark4App)},
		{Word: "Spark 4", Name: "spark", Consumer: true, Decoder: true, groupless: true, JVM: spark4App.Name, start: onJVM(spark4App)},
		{Word: "Spark 3.5", Name: "spark", Consumer: true, Decoder: true, groupless: true, JVM: spark3App.Name, start: onJVM(spark3App)},
		{Word: "fastavro", Name: "fastavro", Decoder: true, start: (*Env).librdkafka},
		{Word: "hamba/avro", Name: "hamba/avro", Decoder: true, start: (*Env).franz},
	}
}

// sparkFlags are the modules that Spark's own launcher opens.
var sparkFlags = func() []string {
	flags := []string{"-Xms256m", "-Xmx768m"}
	for _, pkg := range []string{"java.lang", "java.lang.invoke", "java.lang.reflect", "java.io", "java.net", "java.nio", "java.util",
		"java.util.concurrent", "java.util.concurrent.atomic", "jdk.internal.ref", "sun.nio.ch", "sun.nio.cs", "sun.util.calendar"} {
		flags = append(flags, "--add-opens=java.base/"+pkg+"=ALL-UNNAMED")
	}
	return flags
}()

var (
	javaApp = tools.JavaApp{Name: "Java", Dir: "java", Sources: []string{"common", "logging", "java"},
		Main: "verifydocs.JavaDriver", Flags: []string{"-Xms32m", "-Xmx256m"}}
	flinkApp = tools.JavaApp{Name: "Flink", Dir: "flink", Sources: []string{"common", "logging", "flink"},
		Main: "verifydocs.FlinkDriver", Flags: []string{"-Xms128m", "-Xmx512m"}}
	spark3App = tools.JavaApp{Name: "Spark 3.5", Dir: "spark3", Sources: []string{"common", "spark"},
		Main: "verifydocs.SparkDriver", Flags: sparkFlags, OldJDK: true}
	spark4App = tools.JavaApp{Name: "Spark 4", Dir: "spark4", Sources: []string{"common", "spark", "spark4"},
		Main: "verifydocs.Spark4Driver", Flags: sparkFlags}
)

func (c Client) isStream() bool { return c.Name == "spark-dstream" }

// connection is the endpoint in the client's own terms.
func (c Client) connection(e driver.Endpoint) map[string]string {
	if c.JVM != "" {
		return e.Java()
	}
	return e.Librdkafka()
}

func onJVM(app tools.JavaApp) func(*Env, context.Context) (driver.Driver, error) {
	return func(e *Env, ctx context.Context) (driver.Driver, error) {
		return shared(ctx, e, app.Name, func(ctx context.Context) (driver.Driver, error) {
			built, err := e.box.Build(ctx, app)
			if err != nil {
				return nil, err
			}
			return launch(ctx, e, app.Name, func(ctx context.Context, dir string) (driver.Driver, error) {
				jvm := built.Launch(dir)
				return driver.Spawn(ctx, app.Name, jvm.Cmd, jvm.Stop)
			})
		})
	}
}

func (e *Env) franz(ctx context.Context) (driver.Driver, error) {
	return shared(ctx, e, "franz-go", func(context.Context) (driver.Driver, error) { return driver.Franz(), nil })
}

func (e *Env) venv(ctx context.Context, packages ...string) (tools.Venv, error) {
	return once(ctx, e, filepath.Join(append([]string{"venv"}, packages...)...), func(ctx context.Context) (tools.Venv, error) {
		return e.box.Venv(ctx, packages...)
	})
}

// Python is the interpreter of the private environment that holds confluent-kafka and fastavro.
func (e *Env) Python(ctx context.Context) (string, error) {
	venv, err := e.venv(ctx)
	if err != nil {
		return "", unavailable(err)
	}
	return venv.Python(), nil
}

func (e *Env) require(ctx context.Context, programs ...tools.Program) error {
	for _, p := range programs {
		if _, err := once(ctx, e, "program "+p.Name, p.Check); err != nil {
			return err
		}
	}
	return nil
}

// unpack writes one of our Python files into dir.
func unpack(name, dir string) (path string, err error) {
	source, err := embedded.ReadFile("drivers/python/" + name)
	if path = filepath.Join(dir, name); err == nil {
		err = os.WriteFile(path, source, 0o644)
	}
	return path, err
}

func (e *Env) librdkafka(ctx context.Context) (driver.Driver, error) {
	return shared(ctx, e, "librdkafka", func(ctx context.Context) (driver.Driver, error) {
		venv, err := e.venv(ctx)
		if err != nil {
			return nil, err
		}
		return launch(ctx, e, "librdkafka", func(ctx context.Context, dir string) (driver.Driver, error) {
			script, err := unpack("librdkafka.py", dir)
			if err != nil {
				return nil, err
			}
			cmd := exec.Command(venv.Python(), script)
			cmd.Env = proc.Environ()
			return driver.Spawn(ctx, "librdkafka", cmd, nil)
		})
	})
}

func (e *Env) kcat(ctx context.Context) (driver.Driver, error) {
	return shared(ctx, e, "kcat", func(ctx context.Context) (driver.Driver, error) {
		if err := e.require(ctx, tools.Kcat); err != nil {
			return nil, err
		}
		venv, err := e.venv(ctx)
		if err != nil {
			return nil, err
		}
		return driver.Kcat(ctx, proc.Environ(venv.Librdkafka()))
	})
}

// ClientNamed finds a client by the word that steps use.
func ClientNamed(word string) (Client, bool) {
	clients := Clients()
	if i := slices.IndexFunc(clients, func(c Client) bool { return c.Word == word }); i >= 0 {
		return clients[i], true
	}
	return Client{}, false
}
