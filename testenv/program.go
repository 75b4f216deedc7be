package testenv

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/creack/pty"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
	"verifydocs/testenv/internal/wait"
)

// outputLimit is the most that an example may print.
const outputLimit = 4 << 20

// Program is a running example.
type Program struct {
	process *proc.Process
	state   wait.State[Output]
}

// Output is what a Program has shown so far.
type Output struct {
	// Lines is its standard output.
	Lines []string
	Ended bool
	// Failure is why it ended badly, with the tail of its standard error. With
	// Refused, it is the compiler's complaint, and the program never ran.
	Failure string
	Refused bool
}

// Run starts an example in a scratch directory, with an environment that has none of the caller's secrets.
func (s *Session) Run(ctx context.Context, x Example) (*Program, error) {
	p := &Program{}
	cmd, complaint, err := s.command(ctx, x)
	if err != nil || complaint != "" {
		p.state.Change(func(o *Output) { *o = Output{Ended: true, Failure: complaint, Refused: true} })
		return p, err
	}
	// On a terminal, C and Python write each line at once. On a pipe, a program that
	// polls for ever would keep its lines in a buffer.
	terminal, stdout, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer stdout.Close()
	cmd.Stdout = stdout
	if p.process, err = proc.Start("the example", cmd); err != nil {
		return nil, errors.Join(err, terminal.Close())
	}
	go p.collect(terminal)
	s.later(func(ctx context.Context) error {
		// An example that is killed stays in its group until its session times out.
		if s.broker != nil && s.env.options.external() {
			_ = p.Interrupt(ctx)
		}
		p.process.Kill()
		return nil
	})
	return p, nil
}

func (s *Session) command(ctx context.Context, x Example) (cmd *exec.Cmd, complaint string, err error) {
	dir, err := os.MkdirTemp(s.dir, "example")
	if err != nil {
		return nil, "", err
	}
	venv, err := s.env.exampleVenv(ctx, x)
	if err != nil {
		return nil, "", err
	}
	switch x.language() {
	case langPython:
		cmd = exec.Command(venv.Python(), x.File())
	case langShell:
		cmd = tools.Bash.Command("-e", "-o", "pipefail", x.File())
	default:
		built, err := s.env.compile(ctx, x)
		if err != nil || built.complaint != "" {
			return nil, built.complaint, err
		}
		cmd = exec.Command(built.path)
	}
	cmd.Args, cmd.Dir = append(cmd.Args, x.Args...), dir
	if cmd.Env, err = s.environment(ctx, x, venv, dir); err != nil {
		return nil, "", err
	}
	return cmd, "", os.WriteFile(filepath.Join(dir, x.File()), []byte(x.Code), 0o600)
}

func (s *Session) environment(ctx context.Context, x Example, venv tools.Venv, dir string) ([]string, error) {
	env := proc.Environ("HOME="+dir, "TMPDIR="+dir, "TERM=dumb", "NO_COLOR=1", "TZ=UTC")
	if venv != "" {
		env = append(env, venv.Librdkafka(), "PATH="+filepath.Dir(venv.Python())+string(filepath.ListSeparator)+os.Getenv("PATH"))
	}
	kcat := map[string]string{"fetch.wait.max.ms": "25"}
	if s.model != nil {
		kcat["ssl.ca.location"] = s.model.caFile
		env = append(env, "SSL_CERT_FILE="+s.model.caFile, "REQUESTS_CA_BUNDLE="+s.model.caFile, "CURL_CA_BUNDLE="+s.model.caFile)
	}
	config, err := driver.KcatConfig(dir, kcat)
	if err != nil {
		return nil, err
	}
	env = append(env, "KCAT_CONFIG="+config)
	if s.model != nil && mentionsTLS.MatchString(x.Code) && strings.Contains(x.Code, "confluent_kafka") {
		if _, err := unpack("sitecustomize.py", dir); err != nil {
			return nil, err
		}
		env = append(env, "PYTHONPATH="+dir)
	}
	if !x.UsesSpark() {
		return env, nil
	}
	spark, err := s.sparkEnvironment(ctx, dir)
	return append(env, spark...), err
}

// sparkEnvironment gives a PySpark example the connectors, a quick JVM on loopback and the model's CA.
func (s *Session) sparkEnvironment(ctx context.Context, dir string) ([]string, error) {
	jars, err := s.env.connectorJars(ctx)
	if err != nil {
		return nil, err
	}
	flags := append(slices.Clone(tools.QuickJVM), "-Djava.io.tmpdir="+dir)
	if s.model != nil {
		store := filepath.Join(dir, "trust.p12")
		keytool := tools.JDK.Command("-m", "java.base/sun.security.tools.keytool.Main", "-importcert", "-noprompt", "-file", s.model.caFile, "-keystore", store, "-storepass", "public")
		if _, err := proc.Run(ctx, "keytool", keytool); err != nil {
			return nil, err
		}
		flags = append(flags, "-Djavax.net.ssl.trustStore="+store, "-Djavax.net.ssl.trustStorePassword=public")
	}
	defaults := fmt.Sprintf("spark.master local[2]\nspark.ui.enabled false\nspark.ui.showConsoleProgress false\nspark.sql.shuffle.partitions 1\n"+
		"spark.driver.memory 600m\nspark.driver.extraClassPath %s\n", strings.Join(jars, string(filepath.ListSeparator)))
	return []string{"SPARK_CONF_DIR=" + dir, "SPARK_LOCAL_IP=127.0.0.1", "JAVA_TOOL_OPTIONS=" + strings.Join(flags, " ")},
		os.WriteFile(filepath.Join(dir, "spark-defaults.conf"), []byte(defaults), 0o644)
}

func (p *Program) collect(terminal *os.File) {
	defer terminal.Close()
	lines := &proc.Lines{Each: func(line []byte) {
		p.state.Change(func(o *Output) { o.Lines = append(o.Lines, string(line)) })
	}}
	// Reading ends with an error once the last writer is gone.
	printed, _ := io.Copy(lines, io.LimitReader(terminal, outputLimit+1))
	if printed > outputLimit {
		p.process.Kill()
	}
	lines.Flush()
	<-p.process.Done()
	p.state.Change(func(o *Output) {
		if o.Ended = true; printed > outputLimit {
			o.Failure = fmt.Sprintf("the example printed more than %d MiB", outputLimit>>20)
		} else if p.process.ExitCode() != 0 {
			o.Failure = p.process.Death().Error()
		}
	})
}

// Await returns the output once enough is true of it, or the program has ended.
func (p *Program) Await(ctx context.Context, enough func(Output) bool) (output Output, err error) {
	err = p.state.Until(ctx, func(o *Output) bool {
		output = *o
		return o.Ended || enough(output)
	})
	if err != nil {
		err = fmt.Errorf("the example is still running: %w%s", err, p.process.Tail())
	}
	return output, err
}

// Interrupt sends a Ctrl-C, and waits for the end. A program that outlasts ctx is killed.
func (p *Program) Interrupt(ctx context.Context) error {
	if p.process == nil {
		return nil
	}
	p.process.Interrupt()
	return p.process.Await(ctx)
}
