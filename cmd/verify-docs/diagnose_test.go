package main

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/testkit"
)

func diagnoseCommand(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), testkit.Binary(t), append([]string{"diagnose", "-t", "orders"}, args...)...)
	cmd.Env, cmd.Dir = []string{"TERM=xterm"}, t.TempDir() // it needs no program, cache or checkout
	return cmd
}

func TestDiagnoseShowsProgressAndAnswersCtrlC(t *testing.T) {
	t.Parallel()
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "orders"))
	require.NoError(t, err)
	defer cluster.Close()
	client, err := kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.ProducerBatchCompression(kgo.NoCompression()))
	require.NoError(t, err)
	defer client.Close()
	for range 6 { // more than one fetch takes
		record := &kgo.Record{Topic: "orders", Key: []byte("10043"), Value: make([]byte, 900_000)}
		require.NoError(t, client.ProduceSync(t.Context(), record).FirstErr())
	}
	cluster.ControlKey(kmsg.Fetch.Int16(), func(req kmsg.Request) (kmsg.Response, error, bool) {
		return nil, nil, req.(*kmsg.FetchRequest).Topics[0].Partitions[0].FetchOffset > 0 // which gets no reply
	})

	terminal, screen, err := pty.Open()
	require.NoError(t, err)
	defer terminal.Close()
	require.NoError(t, pty.Setsize(terminal, &pty.Winsize{Rows: 24, Cols: 80}))
	var answer strings.Builder
	cmd := diagnoseCommand(t, "-b", cluster.ListenAddrs()[0], "-k", "10043")
	cmd.Stdout, cmd.Stderr = &answer, screen
	require.NoError(t, cmd.Start())
	screen.Close()
	for lines, line := bufio.NewReader(terminal), ""; !strings.Contains(line, "Reading: 66%, 4 records"); {
		line, err = lines.ReadString('\r')
		require.NoError(t, err)
	}
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	_ = cmd.Wait()
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
	assert.Contains(t, answer.String(), "Key 10043 is in 4 records:")
	assert.Contains(t, answer.String(), "Not checked: records of partition 0 (interrupted).")
}

func TestDiagnoseNamesAWrongAddress(t *testing.T) {
	t.Parallel()
	listen := func() net.Listener {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		t.Cleanup(func() { listener.Close() })
		return listener
	}
	fails := func(want string, args ...string) {
		cmd := diagnoseCommand(t, args...)
		out, _ := cmd.CombinedOutput()
		assert.Equal(t, 3, cmd.ProcessState.ExitCode())
		assert.Contains(t, string(out), want)
	}
	mute := listen().Addr().String()
	fails("at "+mute+": it did not answer in time", "-b", mute)

	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "orders"))
	require.NoError(t, err)
	defer cluster.Close()
	assert.NoError(t, diagnoseCommand(t, "-b", mute+","+cluster.ListenAddrs()[0]).Run(), "one bootstrap server is enough")

	// The broker advertises an address at which something else hangs up.
	rude := listen()
	go func() {
		for conn, err := rude.Accept(); err == nil; conn, err = rude.Accept() {
			conn.Close()
		}
	}()
	cluster.ControlKey(kmsg.Metadata.Int16(), func(req kmsg.Request) (kmsg.Response, error, bool) {
		cluster.KeepControl()
		reply := req.ResponseKind().(*kmsg.MetadataResponse)
		reply.Brokers = []kmsg.MetadataResponseBroker{{Host: "127.0.0.1", Port: int32(rude.Addr().(*net.TCPAddr).Port)}}
		reply.Topics = []kmsg.MetadataResponseTopic{
			{Topic: new("orders"), Partitions: make([]kmsg.MetadataResponseTopicPartition, 1)},
		}
		return reply, nil, true
	})
	fails("cannot use broker 0, which the cluster says is at "+rude.Addr().String(), "-b", cluster.ListenAddrs()[0])
}
