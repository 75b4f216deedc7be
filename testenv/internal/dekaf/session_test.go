package dekaf

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func framed(body string) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
}

func TestAdvertisedVersions(t *testing.T) {
	w := dial(t, startServer(t))
	var got []string
	for _, k := range call[*kmsg.ApiVersionsResponse](w, &kmsg.ApiVersionsRequest{Version: 3}).ApiKeys {
		got = append(got, fmt.Sprintf("%d:%d-%d", k.ApiKey, k.MinVersion, k.MaxVersion))
	}
	assert.Equal(t, []string{
		"0:3-9", "1:4-12", "2:4-9", "3:9-9", "8:6-6", "9:0-7", "10:0-2", "11:0-9", "12:0-4", "13:0-5",
		"14:0-5", "16:0-5", "17:0-1", "18:0-4", "20:3-3", "23:2-2", "28:2-2", "32:0-4", "36:0-2", "42:0-2",
	}, got)
}

func TestNewerAPIVersionsRequestDrops(t *testing.T) {
	s := startServer(t)
	assert.NotEmpty(t, call[*kmsg.ApiVersionsResponse](dial(t, s), &kmsg.ApiVersionsRequest{Version: 4}).ApiKeys)
	for _, version := range []int16{5, 99} {
		w := dial(t, s)
		w.send(&kmsg.ApiVersionsRequest{Version: version})
		_, err := w.frame()
		assert.ErrorIs(t, err, io.EOF, "a clean close, since some clients take a reset as a cue to ask again")
	}
}

func TestListOffsetsBeforeLeaderEpochsDrops(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w, req := login(t, s), listAt(askEarliest)
	req.Version = 4
	assert.Zero(t, w.list(req).ErrorCode)
	req.Version = 3
	w.send(req)
	w.requireDropped()
}

func TestRequestOf128MiB(t *testing.T) {
	w := dial(t, startServer(t))
	req := &kmsg.ApiVersionsRequest{}
	frame := make([]byte, 4+128<<20)
	copy(frame, kmsg.NewRequestFormatter().AppendRequest(nil, req, 7))
	binary.BigEndian.PutUint32(frame, 128<<20)
	w.write(frame)
	assert.NotEmpty(t, receive[*kmsg.ApiVersionsResponse](w, req).ApiKeys)

	w.write(binary.BigEndian.AppendUint32(nil, 128<<20+1))
	w.requireDropped()
}

func TestRequestsWithoutAHandlerDrop(t *testing.T) {
	s := startServer(t)
	for name, req := range map[string]kmsg.Request{
		"DeleteTopics":    &kmsg.DeleteTopicsRequest{Version: 3},
		"TxnOffsetCommit": &kmsg.TxnOffsetCommitRequest{Version: 2},
		"DescribeGroups":  &kmsg.DescribeGroupsRequest{},
		"Fetch v13":       &kmsg.FetchRequest{Version: 13},
	} {
		t.Run(name, func(t *testing.T) {
			w := login(t, s)
			w.send(req)
			w.requireDropped()
		})
	}
}

func TestReadingBeforeAuthenticationDrops(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	for _, req := range []kmsg.Request{
		&kmsg.MetadataRequest{Version: 9}, listAt(askLatest), fetchAt(0), &kmsg.HeartbeatRequest{},
	} {
		w := dial(t, s)
		w.authenticate(username, "wrong")
		w.send(req)
		w.requireDropped()
	}
}

func TestAuthentication(t *testing.T) {
	s := startServer(t)
	w := dial(t, s)

	offer := call[*kmsg.SASLHandshakeResponse](w, &kmsg.SASLHandshakeRequest{Version: 1, Mechanism: "SCRAM-SHA-256"})
	assert.Equal(t, kerr.UnsupportedSaslMechanism.Code, offer.ErrorCode)
	assert.Equal(t, []string{"PLAIN"}, offer.SupportedMechanisms)

	for _, wrong := range [][2]string{{username, "wrong"}, {"acme/other", s.password}, {"{}", s.password}} {
		resp := w.authenticate(wrong[0], wrong[1])
		assert.EqualValues(t, 58, resp.ErrorCode)
		assert.Equal(t, new("Invalid username or password"), resp.ErrorMessage)
	}
	assert.Positive(t, w.authenticate(username, s.password).SessionLifetimeMillis)
	assert.Zero(t, w.authenticate(username, s.password).ErrorCode, "again, under the same name")
	assert.EqualValues(t, 58, w.authenticate("acme/other", s.password).ErrorCode)
}

func TestBareTokenFollowsHandshakeV0(t *testing.T) {
	s := startServer(t)
	offer := func(password string) *wire {
		w := dial(t, s)
		call[*kmsg.SASLHandshakeResponse](w, &kmsg.SASLHandshakeRequest{Mechanism: "PLAIN"})
		w.write(framed("\x00" + username + "\x00" + password))
		return w
	}
	offer("wrong").requireDropped()

	w := offer(s.password)
	reply, err := w.frame()
	require.NoError(t, err)
	assert.Empty(t, reply)
	assert.Len(t, w.metadata().Brokers, 1)
}

func TestBadFrameClosesOnlyItsConnection(t *testing.T) {
	s := startServer(t)
	bystander := login(t, s)
	const metadataV9 = "\x00\x03\x00\x09\x00\x00\x00\x01\xff\xff"
	for name, data := range map[string][]byte{
		"2 GiB":            {0x7f, 0xff, 0xff, 0xff},
		"negative length":  {0xff, 0xff, 0xff, 0xff},
		"HTTP":             []byte("GET / HTTP/1.1\r\n\r\n"),
		"empty":            framed(""),
		"half a header":    framed("\x00\x03\x00"),
		"unknown key":      framed("\x7f\x7f\x00\x00\x00\x00\x00\x01\xff\xff"),
		"negative version": framed("\x00\x03\xff\xff\x00\x00\x00\x01\xff\xff"),
		"no body":          framed(metadataV9),
		"endless tags":     framed(metadataV9 + "\xff\xff\xff\xff\x0f"),
		"endless array":    framed(metadataV9 + "\x00\xff\xff\xff\xff\x07"),
	} {
		t.Run(name, func(t *testing.T) {
			w := login(t, s)
			w.write(data)
			w.requireDropped()
			assert.Len(t, bystander.metadata().Brokers, 1)
		})
	}
}

func TestIdleConnectionDropsAfter30Seconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, _ := pipe(t, TopicOptions{})
		start := time.Now()
		require.NoError(t, w.SetDeadline(time.Time{}))
		w.requireDropped()
		assert.Equal(t, 30*time.Second, time.Since(start))
	})
}

func TestFixedPort(t *testing.T) {
	for _, secure := range []bool{false, true} {
		first, err := Start(Options{})
		require.NoError(t, err)
		address := first.Endpoint(false).Bootstrap
		taken, err := net.ResolveTCPAddr("tcp", address)
		require.NoError(t, err)

		_, err = Start(Options{Port: taken.Port, TLS: secure})
		require.ErrorContains(t, err, address)

		first.Close()
		second, err := Start(Options{Port: taken.Port, TLS: secure})
		require.NoError(t, err)
		assert.Equal(t, address, second.Endpoint(secure).Bootstrap)
		second.Close()
	}
}
