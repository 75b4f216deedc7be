@steps
Feature: Steps for "Records look missing"

  Scenario Outline: the Offsets check runs for group "<group>"
    When the example runs with:
      | localhost:9092 | {bootstrap}     |
      | orders         | {topic}         |
      | billing        | {group:<group>} |

    Examples:
      | group   |
      | billing |

  Scenario Outline: the Offsets check runs on Dekaf for group "<group>"
    When the example runs with:
      | "localhost:9092" | "{bootstrap}", "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}" |
      | orders           | {topic}         |
      | billing          | {group:<group>} |

    Examples:
      | group   |
      | billing |

  Scenario Outline: a record is published whose long field "items" has the default <default>
    Its items are 3. The registry takes the schema as it is.
    Given a Python script runs:
      """
      from confluent_kafka import Producer
      from confluent_kafka.schema_registry import Schema, SchemaRegistryClient

      schema = '{"type": "record", "name": "root", "fields": [{"name": "items", "type": "long", "default": <default>}]}'
      number = SchemaRegistryClient({"url": "{registry}"}).register_schema("other", Schema(schema, "AVRO"))
      producer = Producer({"bootstrap.servers": "{bootstrap}"})
      producer.produce("{topic}", b"\0" + number.to_bytes(4, "big") + b"\6")
      producer.flush()
      """

    Examples:
      | default |
      | 0       |

  Scenario: KafkaJS members of group "billing" subscribe, first to "refunds" and then to "orders"
    The first leads the group. The script prints the topics that the second is given, and both run on.
    Given a JavaScript script starts:
      """
      const { Kafka, logLevel } = require("kafkajs");

      const kafka = new Kafka({ brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING });
      async function join(topic) {
        const consumer = kafka.consumer({ groupId: "{group:billing}", heartbeatInterval: 100, maxWaitTimeInMs: 100 });
        const joined = new Promise((resolve) => consumer.on(consumer.events.GROUP_JOIN, resolve));
        consumer.on(consumer.events.CRASH, ({ payload }) => { throw payload.error; });
        await consumer.subscribe({ topics: [topic] });
        await consumer.run({ eachMessage: async () => {} });
        return Object.keys((await joined).payload.memberAssignment);
      }
      join("{topic:refunds}").then(() => join("{topic:orders}")).then((topics) => console.log("given", topics.length, "topics"));
      """
