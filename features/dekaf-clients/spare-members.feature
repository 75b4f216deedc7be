Feature: Spare members
  Docs: guide/dekaf-clients.md#spare-members

  @exempt
  Rule: That a real Dekaf closes the connection is inferred
    > The model closes the connection of a member that its group's leader gave no assignment. That a real Dekaf does the
    > same is inferred from its source.
    Reason: It describes the evidence, and not a behaviour.

  Rule: Most clients can have a spare member
    > With the other clients here that join a group, the spare member holds nothing while the group reads, as on Kafka.

    Scenario Outline: "With the other clients here that join a group, the spare member holds nothing while the group reads"
      Given a Dekaf topic
      When a <client> consumer "a" in group "billing" starts
      And a <client> consumer "b" in group "billing" starts
      And records 1-3 are published
      Then group "billing" reads 1-3
      And group "billing" has:
        | partitions of each | 1, 0 |

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |

  Rule: A spare KafkaJS member never joins
    > When a group has more members than partitions, KafkaJS's assigner leaves a spare member out. That member crashes
    > with `KafkaJSConnectionClosedError` and restarts, over and over. Each restart holds up the whole group in a
    > rebalance, until the `sessionTimeout` of the crashed member has passed.

    # The assigner sorts the members by name, so "a" gets the only partition. KafkaJS cannot start without a commit.
    Scenario: "KafkaJS's assigner leaves a spare member out. That member crashes with `KafkaJSConnectionClosedError` … until the `sessionTimeout` of the crashed member has passed"
      Given a Dekaf topic
      # equivalent: without it "a" reads nothing, and "b" crashes all the same
      And group "billing" commits offset 0
      When a JavaScript script runs:
        """
        const { Kafka, logLevel } = require("kafkajs");

        const sessionTimeout = 6000;
        const [a, b] = ["a", "b"].map((clientId) => new Kafka({
          clientId, brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING,
          sasl: { mechanism: "plain", username: "{username}", password: "{password}" },
        }).consumer({ groupId: "{group:billing}", sessionTimeout, heartbeatInterval: 100, maxWaitTimeInMs: 100 }));
        async function start(consumer) {
          await consumer.subscribe({ topics: ["{topic}"] });
          await consumer.run({ eachMessage: async () => {} });
        }

        let began, crashes = 0, rebalances = 0;
        a.on(a.events.REBALANCING, () => rebalances++);
        b.on(b.events.GROUP_JOIN, () => { console.log("b has joined"); process.exit(); });
        b.on(b.events.CRASH, ({ payload }) => {
          console.log(`${payload.error.name} ends rebalance ${rebalances}`);
          if (++crashes < 3) return;
          console.log(Date.now() - began > 2 * sessionTimeout ? "two sessions have timed out" : "that was quick");
          process.exit();
        });
        start(a).then(() => { began = Date.now(); return start(b); });
        """
      Then it prints:
        """
        KafkaJSConnectionClosedError ends rebalance 1
        KafkaJSConnectionClosedError ends rebalance 2
        KafkaJSConnectionClosedError ends rebalance 3
        two sessions have timed out
        """

    Scenario: On Kafka, a spare member holds nothing
      Given a Kafka topic
      When a KafkaJS consumer "a" in group "billing" starts
      And a KafkaJS consumer "b" in group "billing" starts
      Then group "billing" has:
        | partitions of each | 1, 0 |

  Rule: A partition for each member, or another assigner, cures KafkaJS
    > Run no more KafkaJS members than there are partitions, even during a rolling deployment, or give every member this
    > assigner. A spare then stays in the group, and reads once the other member stops.
    Block: assigner

    Scenario: "Run no more KafkaJS members than there are partitions"
      Given a Dekaf topic with 2 partitions
      And group "billing" commits offset 0 in partition 0
      And group "billing" commits offset 0 in partition 1
      When a KafkaJS consumer "a" in group "billing" starts
      And a KafkaJS consumer "b" in group "billing" starts
      Then group "billing" has:
        | partitions of each | 1, 1 |

    # "a" gets the only partition and commits nothing. It stops after the tenth heartbeat of the spare.
    Scenario: "give every member this assigner. A spare then stays in the group, and reads once the other member stops"
      Given a Dekaf topic
      And group "billing" commits offset 0
      And records 1-3 are published
      And the example is wrapped in:
        """
        const { Kafka, logLevel } = require("kafkajs");

        async function start(clientId, eachMessage) {
          const client = new Kafka({
            clientId, brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING,
            sasl: { mechanism: "plain", username: "{username}", password: "{password}" },
          });
          const quick = { heartbeatInterval: 100, maxWaitTimeInMs: 100 };
          const kafka = { consumer: (options) => client.consumer({ ...options, ...quick }) };
          {block}
          consumer.on(consumer.events.CRASH, ({ payload }) => { console.error(payload.error); process.exit(1); });
          await consumer.subscribe({ topics: ["{topic}"] });
          await consumer.run({ autoCommit: false, eachMessage });
          return consumer;
        }

        start("a", async () => {}).then(async (a) => {
          const b = await start("b", async ({ message }) => {
            const number = message.key.toString().at(-1);
            console.log(number);
            if (number === "3") process.exit();
          });
          let heartbeats = 0;
          b.on(b.events.HEARTBEAT, () => {
            if (++heartbeats !== 10) return;
            console.log("a stops");
            a.disconnect();
          });
        });
        """
      When the example runs with:
        | billing | {group:billing} |
      Then it prints:
        """
        a stops
        1
        2
        3
        """
      And the example reads 1-3
