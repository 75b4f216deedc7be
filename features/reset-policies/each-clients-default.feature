Feature: Each client's default
  Docs: guide/reset-policies.md#each-clients-default
  Means: <With no commit, it starts at> the beginning = 10-30
  Means: <With no commit, it starts at> the end = 21-30

  Records 10-20 are in the topic before the consumer starts, and 21-30 come after. The log does not begin at
  offset 0, or a word that kcat takes for 0 would pass for the beginning.

  Background:
    Given a Kafka topic
    And records 9-20 are published
    # equivalent: a reader that starts at the end cannot tell
    And records before 10 expire

  Rule: The defaults differ
    > Do not rely on the default, which [differs from client to client](<records>).
    Means: <records> differs from client to client = nothing
    Means: <records> is the same in every client = 10-20

    Scenario: Two clients with no settings
      When a franz-go consumer starts
      Then it reads 10-20
      When a librdkafka consumer starts
      Then it reads <records>

  Rule: Where each library starts
    Table: 1

    Scenario Outline: <Client> with <value> reads <records>
      When a <Client> consumer in group "billing" starts with:
        | <Setting> | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value               | records                        |
        | default             | <With no commit, it starts at> |
        | <For the beginning> | 10-30                          |
        | <For the end>       | 21-30                          |

  Rule: kcat -G takes records from the group
    > [`kcat -G`](<member>) joins the group that you name and commits what it reads, which your application then
    > [never gets](<records>). To look at a topic, use [`kcat -C`](<onlooker>).
    Means: <member> `kcat -G` = kcat consumer in group "billing"
    Means: <member> `kcat -C` = kcat consumer
    Means: <onlooker> `kcat -C` = kcat consumer
    Means: <onlooker> `kcat -G` = kcat consumer in group "billing"
    Means: <records> never gets = nothing
    Means: <records> gets too = 10-20

    Scenario Outline: The application starts after a <reader>
      Given a <reader> starts with:
        | -o | beginning |
      And it reads 10-20
      And the consumer stops
      When a franz-go consumer in group "billing" starts
      Then it reads <reads>

      Examples:
        | reader     | reads     |
        | <member>   | <records> |
        | <onlooker> | 10-20     |

  Rule: Where each tool starts
    Table: 2
    Means: <Tool> `kcat -G`, in a group = kcat consumer in group "billing"
    Means: <Tool> `kcat -C` = kcat consumer
    Means: <Tool> Spark DStreams = DStream job in group "billing"
    Means: <Tool> Spark Structured Streaming = each of Spark 4 query; Spark 3.5 query
    Means: <Tool> Flink `KafkaSource` = Flink job in group "billing"
    Means: <Setting> `auto.offset.reset` = auto.offset.reset
    Means: <Setting> `-X auto.offset.reset` = auto.offset.reset
    Means: <Setting> `-o` = -o
    Means: <Setting> `startingOffsets` = startingOffsets
    Means: <Setting> `OffsetsInitializer` = startingOffsets

    Scenario Outline: A <Tool> with <value> reads <records>
      When a <Tool> starts with:
        | <Setting> | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value               | records                        |
        | default             | <With no commit, it starts at> |
        | <For the beginning> | 10-30                          |
        | <For the end>       | 21-30                          |
