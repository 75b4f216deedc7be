Feature: Six steps on one topic
  Docs: guide/reset-policies.md#six-steps-on-one-topic
  Means: <client> Spark DStreams = DStream
  Means: <client> DStreams = DStream
  Means: <client> librdkafka = librdkafka
  Means: <client> Java = Java
  Means: <client> franz-go = franz-go
  Means: <client> kafka-python = kafka-python
  Means: <client> Sarama = Sarama
  Means: <client> KafkaJS = KafkaJS

  Rule: Three groups read one topic
    > Follow one topic through these steps, on [Spark DStreams](<client>), [librdkafka](<client>), [Java](<client>),
    > [franz-go](<client>), [kafka-python](<client>), [Sarama](<client>) or [KafkaJS](<client>).
    > Records [10-20](<old>) are published, and a new group starts with [`earliest`](<policy 1>).
    > It reads [10-20](<step 1>).
    > It [commits](<commits>) and stops, [21-30](<missed>) are published, and it starts again.
    > It reads [21-30](<step 2>).
    > [Another group](<group>) starts with [`earliest`](<policy 3>). It reads [10-30](<step 3>).
    > While that one runs, [31-40](<new>) are published. It reads [31-40](<step 4>).
    > One more group starts with [`latest`](<policy 5>). It reads [nothing](<step 5>).
    > While that one runs, [41-50](<newest>) are published. It reads [41-50](<step 6>).
    Means: <commits> commits = commits
    Means: <commits> does not commit = stops
    Means: <group> Another group = second
    Means: <group> The same group = first

    Scenario: The six steps on <client>
      Given a Kafka topic
      And records <old> are published
      When a <client> consumer in group "first" starts with:
        | auto.offset.reset  | <policy 1> |
        # equivalent: it leaves the commit to the next step
        | enable.auto.commit | false      |
      Then it reads <step 1>

      When the consumer <commits>
      And the consumer stops
      And records <missed> are published
      And the consumer restarts
      Then it reads <step 2>

      When the consumer stops
      And a <client> consumer in group "<group>" starts with:
        | auto.offset.reset | <policy 3> |
      Then it reads <step 3>

      When records <new> are published
      Then it reads <step 4>

      When the consumer stops
      And a <client> consumer in group "third" starts with:
        | auto.offset.reset | <policy 5> |
      Then it reads <step 5>

      When records <newest> are published
      Then it reads <step 6>

  Rule: The restart depends on a commit
    > The restart depends on the commit, which is easy to overlook: by default, [DStreams](<client>),
    > [librdkafka](<client>), [Java](<client>), [franz-go](<client>), [kafka-python](<client>), [Sarama](<client>) and
    > [KafkaJS](<client>) all [commit](<by default>) by the time they have closed.
    > With `enable.auto.commit=[false](<automatic>)` and no commit of your own, the restart reads [10-30](<without>).
    Means: <by default> commit = 21-30
    Means: <by default> commit nothing = 10-30

    Scenario Outline: <client> with automatic commits at <value> reads <records>
      Given a Kafka topic
      And records 10-20 are published
      And a <client> consumer in group "first" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | <value>  |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When the consumer restarts
      Then it reads <records>

      Examples:
        | value       | records      |
        | default     | <by default> |
        | <automatic> | <without>    |

  Rule: Sarama commits only marked records
    > So it does on [Sarama](<client>) if your handler [never calls](<marks>) `MarkMessage`.
    Means: <marks> never calls = false
    Means: <marks> calls = true

    Scenario: A restart with nothing marked
      Given a Kafka topic
      And records 10-20 are published
      And a <client> consumer in group "first" starts with:
        | auto.offset.reset | earliest |
        | MarkMessage       | <marks>  |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When the consumer restarts
      Then it reads 10-30
