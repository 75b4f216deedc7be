@steps
Feature: Running the checks of the front page
  Each step runs the block that its Rule names, with the scenario's own addresses.

  Scenario: group "<group>" has read <records> and stopped
    The consumer is librdkafka with its defaults, and has committed.
    Given a librdkafka consumer in group "<group>" starts
    And records <records> are published
    And it reads <records>
    And the consumer stops

  Scenario: the check runs
    When the example runs with:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |

  Scenario: the check runs on Dekaf
    When the example runs with:
      | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN -X sasl.username={username} -X sasl.password={password} |
      | orders         | {topic}                                                                                                                    |

  Scenario: the check runs for group "<group>"
    When the example runs with:
      | localhost:9092 | {bootstrap}     |
      | orders         | {topic}         |
      | billing        | {group:<group>} |

  Scenario: the find check runs with:
    A record's time depends on the clock, so the find check's steps print any time as TIME.
    When the example runs with:
      | localhost:9092     | {bootstrap} |
      | orders             | {topic}     |
      | %Y-%m-%dT%H:%M:%SZ | TIME        |
      | <table>            |

  Scenario: the find check runs
    When the example runs with:
      | localhost:9092     | {bootstrap} |
      | orders             | {topic}     |
      | %Y-%m-%dT%H:%M:%SZ | TIME        |

  Scenario: the find check runs on Dekaf
    When the example runs with:
      | "localhost:9092"   | "{bootstrap}", "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}" |
      | REGISTRY = {}      | REGISTRY = {"url": "{registry}", "basic.auth.user.info": "{username}:{password}"}                                                                                   |
      | orders             | {topic}                                                                                                                                                             |
      | %Y-%m-%dT%H:%M:%SZ | TIME                                                                                                                                                                |

  Scenario: records with the keys <keys> are published
    The keys are Python expressions. avro(SCHEMA, VALUE) is a key with a registry's header.
    Given a Python script runs:
      """
      from confluent_kafka import Producer

      def avro(schema, value):
          import json
          from confluent_kafka.schema_registry import SchemaRegistryClient
          from confluent_kafka.schema_registry.avro import AvroSerializer
          from confluent_kafka.serialization import SerializationContext
          serialize = AvroSerializer(SchemaRegistryClient({"url": "{registry}"}), json.dumps(schema))
          return serialize(value, SerializationContext("{topic}", "key"))

      producer = Producer({"bootstrap.servers": "{bootstrap}"})
      for key in [<keys>]:
          producer.produce("{topic}", key=key, value='{"order": 10043}', partition=0)
      producer.flush()
      """

  Scenario: the list check runs
    When the example runs with:
      | dekaf.estuary-data.com:9092 | {bootstrap} |
      | acme/sales/dekaf            | {username}  |
      | YOUR_TOKEN                  | {password}  |
      | orders                      | {topic}     |

  Scenario: the count check prints <committed> committed and <all> in all
    When the check runs
    Then it prints:
      """
      read_committed <committed>
      read_uncommitted <all>
      """

  Scenario: the offsets check prints "<line>"
    It is about group "billing", in a topic of one partition.
    When the check runs for group "billing"
    Then it prints "partition=0 <line>"

  Scenario: the offsets check on Dekaf prints "<line>"
    When the example runs with:
      | "localhost:9092" | "{bootstrap}", "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}" |
      | orders           | {topic}                                                                                                                                                             |
      | billing          | {group:billing}                                                                                                                                                     |
    Then it prints "partition=0 <line>"

  Scenario: the members check runs
    A member's host depends on the broker's network, so any host is printed as HOST.
    When the example runs with:
      | localhost:9092 | {bootstrap}            |
      | orders         | {topic}                |
      | billing        | {group:billing}        |
      | member.host    | member.host and "HOST" |

  Scenario: the members check prints:
    When the members check runs
    Then it prints:
      """
      <doc string>
      """

  Scenario: the settings check has the line "<line>"
    When the check runs
    Then it prints "<line>" among other lines

  Scenario: the headers check runs
    It is the block "headers" of schema-changes.md, since a Rule can run only a block of its own page.
    When a shell script runs:
      """
      kcat -b {bootstrap} -C -t {topic} -e -q -X isolation.level=read_uncommitted -f '%R%s' | python3 -c '
      import struct, sys
      while prefix := sys.stdin.buffer.read(4):
          size, = struct.unpack(">i", prefix)
          value = sys.stdin.buffer.read(max(size, 0))
          if size < 5:
              print("NULL" if size < 0 else "SHORT")
          else:
              print(*struct.unpack_from(">BI" if value[0] == 0 else ">B", value))
      ' | sort | uniq -c
      """

  Scenario: the fields check runs
    When the example runs with:
      | https://dekaf.estuary-data.com | {registry} |
      | acme/sales/dekaf               | {username} |
      | YOUR_TOKEN                     | {password} |
      | orders                         | {topic}    |

  Scenario: the fields check runs on Kafka
    When the example runs with:
      | https://dekaf.estuary-data.com                         | {registry} |
      | "basic.auth.user.info": "acme/sales/dekaf:YOUR_TOKEN", |            |
      | orders                                                 | {topic}    |
