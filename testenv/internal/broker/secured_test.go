package broker_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/blame"
	"verifydocs/internal/testkit"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
	"verifydocs/testenv/internal/wait"
)

const password = "the-password"

// securedProperties leave the listener with no security to the test itself, as its administrator.
const securedProperties = `listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,\
  SSL:SSL,SASL_SSL:SASL_SSL,SASL_PLAINTEXT:SASL_PLAINTEXT
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:ANONYMOUS
ssl.keystore.type=PEM
ssl.keystore.location=%s
ssl.truststore.type=PEM
ssl.truststore.location=%s
ssl.client.auth=required
listener.name.sasl_ssl.ssl.client.auth=required
listener.name.sasl_ssl.sasl.enabled.mechanisms=SCRAM-SHA-512
listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
listener.name.sasl_plaintext.sasl.enabled.mechanisms=PLAIN
listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
  user_keeper="%[3]s" user_loner="%[3]s" user_reader="%[3]s" user_writer="%[3]s" user_visitor="%[3]s";
`

// secured is real Kafka with ACLs, and a listener for each security protocol. Those with TLS require a certificate.
type secured struct {
	*broker.Broker
	addresses     map[string]string
	ca, cert, key string
}

func startSecured(t *testing.T) secured {
	app, err := box.Build(t.Context(), broker.App)
	if err != nil {
		testkit.Need(t, blame.AsUnavailable(err))
	}
	ca := certify(t, "ca", nil)
	server, client := certify(t, "broker", ca), certify(t, "team", ca)
	s := secured{ca: save(t, ca.pem()), cert: save(t, client.pem()), key: save(t, client.sec1())}
	properties := fmt.Sprintf(securedProperties, save(t, server.pkcs8()+server.pem()), s.ca, password)
	s.Broker, s.addresses, err = broker.StartSecured(t.Context(), app, t.TempDir(), properties,
		"SSL", "SASL_SSL", "SASL_PLAINTEXT")
	require.NoError(t, err)
	t.Cleanup(func() { s.Close(host.AtOnce()) })
	users, err := s.Admin().AlterUserSCRAMs(t.Context(), nil,
		[]kadm.UpsertSCRAM{
			{User: "team", Mechanism: kadm.ScramSha512, Iterations: 4096, Password: password},
			{User: "on-call", Mechanism: kadm.ScramSha512, Iterations: 4096, Password: password},
		})
	require.NoError(t, errors.Join(err, users.Error()))
	return s
}

var aclRow = regexp.MustCompile(`(?m)^\| (Topic|Group|TransactionalId|Cluster) \|([^|]+)\|`)

// allow gives a user the ACLs that the manual lists, except some, such as "Topic Delete".
func (s secured) allow(t *testing.T, user string, except ...string) {
	s.allowAs(t, "running.md", user, except...)
}

func (s secured) allowAs(t *testing.T, page, user string, except ...string) {
	manual, err := os.ReadFile(filepath.Join(testkit.Root, "docs", page))
	require.NoError(t, err)
	request := kmsg.NewPtrCreateACLsRequest()
	for _, row := range aclRow.FindAllStringSubmatch(string(manual), -1) {
		for _, operation := range regexp.MustCompile(`\w+`).FindAllString(row[2], -1) {
			acl := kmsg.CreateACLsRequestCreation{
				ResourceName: "verify-docs-", ResourcePatternType: kmsg.ACLResourcePatternTypePrefixed,
				Principal: "User:" + user, Host: "*", PermissionType: kmsg.ACLPermissionTypeAllow,
			}
			require.NoError(t, acl.ResourceType.UnmarshalText([]byte(row[1])))
			require.NoError(t, acl.Operation.UnmarshalText([]byte(operation)))
			if row[1] == "Cluster" {
				acl.ResourceName, acl.ResourcePatternType = "kafka-cluster", kmsg.ACLResourcePatternTypeLiteral
			}
			if !slices.Contains(except, row[1]+" "+operation) {
				request.Creations = append(request.Creations, acl)
			}
		}
	}
	_, err = request.RequestWith(t.Context(), s.Client)
	require.NoError(t, err)
	theirs := kadm.NewACLs().AnyResource().ResourcePatternType(kadm.ACLPatternAny).
		Allow("User:" + user).AllowHosts().Operations(kadm.OpAny)
	s.await(t, func(ctx context.Context) error {
		found, err := s.Admin().DescribeACLs(ctx, theirs)
		if err == nil && len(found[0].Described) != len(request.Creations) {
			err = fmt.Errorf("%d of %d ACLs are in force", len(found[0].Described), len(request.Creations))
		}
		return err
	})
}

func (s secured) await(t *testing.T, check func(context.Context) error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	require.NoError(t, wait.Poll(ctx, func() error { return check(ctx) }))
}

// holds lists the broker's topics and groups.
func (s secured) holds(ctx context.Context) ([]string, error) {
	topics, err := s.Admin().ListTopics(ctx)
	groups, errGroups := s.Admin().ListGroups(ctx)
	return append(topics.Names(), groups.Groups()...), errors.Join(err, errGroups)
}

// run runs testdata/secured as a user, who has a certificate unless env says otherwise, and requires an exit code.
// Its steps have longer than it has itself, so it fails if it waits for any of their deadlines.
func (s secured) run(t *testing.T, exit int, protocol, user, args string, env ...string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, testkit.Binary(t), "--kafka", s.addresses[protocol], "--step-timeout", "10m")
	cmd.Args, cmd.Dir = append(cmd.Args, strings.Fields(args)...), "testdata/secured"
	cmd.Env = slices.DeleteFunc(os.Environ(), regexp.MustCompile(`^(KAFKA|GITHUB)_`).MatchString)
	cmd.Env = append(cmd.Env, "KAFKA_SECURITY_PROTOCOL="+protocol, "KAFKA_USERNAME="+user, "KAFKA_PASSWORD="+password)
	if strings.HasSuffix(protocol, "SSL") {
		cmd.Env = append(cmd.Env, "KAFKA_SASL_MECHANISM=SCRAM-SHA-512",
			"KAFKA_CA_FILE="+s.ca, "KAFKA_CERT_FILE="+s.cert, "KAFKA_KEY_FILE="+s.key)
	}
	cmd.Env = append(cmd.Env, env...)
	out, _ := cmd.CombinedOutput()
	require.Equal(t, exit, cmd.ProcessState.ExitCode(), "%s", out)
	assert.NotContains(t, string(out), password)
	return string(out)
}

func TestASecuredBroker(t *testing.T) {
	s := startSecured(t)
	const one = "--tags @one"

	t.Run("every client gets in with SCRAM, a certificate and the manual's ACLs, and leaves nothing", func(t *testing.T) {
		if err := tools.Require(t.Context(), tools.Python, tools.Kcat, tools.Node); err != nil {
			testkit.Need(t, blame.AsUnavailable(err))
		}
		s.allow(t, "team")
		// Spark and Flink are slow to start, so they take part only with VERIFY_DOCS_TEST_HEAVY=1.
		args := "--tags ~@heavy"
		if os.Getenv("VERIFY_DOCS_TEST_HEAVY") != "" {
			args = ""
		}
		assert.NotContains(t, s.run(t, 0, "SASL_SSL", "team", args), "not tidied")
		s.await(t, func(ctx context.Context) error {
			left, err := s.holds(ctx)
			if len(left) > 0 {
				return fmt.Errorf("left: %v", left)
			}
			return err
		})
	})

	t.Run("a certificate alone says who the user is", func(t *testing.T) {
		s.allow(t, "CN=team")
		s.run(t, 0, "SSL", "", one)
	})

	t.Run("no certificate is not-run", func(t *testing.T) {
		out := s.run(t, 3, "SASL_SSL", "team", one, "KAFKA_CERT_FILE=", "KAFKA_KEY_FILE=")
		assert.Contains(t, out, "cannot use the broker")
	})

	t.Run("a missing ACL is not-run", func(t *testing.T) {
		s.allow(t, "loner", "Group Read")
		assert.Contains(t, s.run(t, 3, "SASL_PLAINTEXT", "loner", one), "allow Read on the groups")
		s.allow(t, "writer", "Topic Read")
		assert.Contains(t, s.run(t, 3, "SASL_PLAINTEXT", "writer", one), "TOPIC_AUTHORIZATION_FAILED")
		s.allow(t, "reader", "Topic Write")
		assert.Contains(t, s.run(t, 3, "SASL_PLAINTEXT", "reader", one), "did not take the records")
	})

	t.Run("a denied clean-up is a warning that names what is left", func(t *testing.T) {
		before, err := s.holds(t.Context())
		require.NoError(t, err)
		s.allow(t, "keeper", "Topic Delete", "Group Delete")
		out := s.run(t, 0, "SASL_PLAINTEXT", "keeper", one)
		after, err := s.holds(t.Context())
		require.NoError(t, err)
		left := slices.DeleteFunc(after, func(name string) bool { return slices.Contains(before, name) })
		require.Len(t, left, 2)
		assert.Contains(t, out, "left on the broker: the topic "+left[0]+": TOPIC_AUTHORIZATION_FAILED")
		assert.Contains(t, out, "left on the broker: the group "+left[1]+": GROUP_AUTHORIZATION_FAILED")
	})

	t.Run("diagnose sees all with the manual's ACLs, and says what it is denied", s.diagnoses)
}
