package gazette

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/rpc"
	"os"
	"os/exec"

	pb "go.gazette.dev/core/broker/protocol"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// asBroker, as the only argument, makes the test binary serve as a broker.
const asBroker = "serve-broker"

// A process is the test's end of a [Broker]. It ends with its context, or with the test's own process.
type process struct {
	pb.JournalClient
	name string
	// listed says that it has listed storage since it was last given the journal.
	listed bool

	command *exec.Cmd
	control *rpc.Client
	conn    *grpc.ClientConn
	log     bytes.Buffer
}

func startProcess(ctx context.Context, j Joining) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{name: j.Name, command: exec.CommandContext(ctx, self, asBroker)}
	p.command.Stderr = &p.log
	in, errIn := p.command.StdinPipe()
	out, errOut := p.command.StdoutPipe()
	if err := cmp.Or(errIn, errOut, p.command.Start()); err != nil {
		return nil, err
	}
	p.control = rpc.NewClient(pipes{out, in})
	var address string
	if err = p.control.Call("Broker.Join", j, &address); err == nil {
		p.conn, err = grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	}
	if err != nil {
		p.kill()
		return nil, fmt.Errorf("starting %s: %w\n%s", j.Name, err, &p.log)
	}
	p.JournalClient = pb.NewJournalClient(p.conn)
	return p, nil
}

// call calls a method of [Broker] with the revision of etcd that the test has seen.
func (p *process) call(method string, revision int64) error {
	if err := p.control.Call("Broker."+method, revision, new(bool)); err != nil {
		return fmt.Errorf("%s of %s: %w", method, p.name, err)
	}
	return nil
}

func (p *process) kill() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
	if p.conn != nil {
		p.conn.Close()
	}
}
