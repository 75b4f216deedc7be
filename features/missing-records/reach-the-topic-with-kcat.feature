Feature: Reach the topic with kcat
  Docs: guide/missing-records.md#reach-the-topic-with-kcat

  @exempt
  Rule: What the checks need
    > The checks need kcat, or Python with `confluent-kafka[avro]`. Put in your own address, topic and group.
    Reason: It is what every scenario of this page does.

  Rule: The checks leave the group alone
    > No check joins your group or commits for it.
    Block: find.py in #count-and-find-records

    # Find, which searches for a key, is the one check that reads with a group.id. That id is "find.py", and the edits
    # below replace it with the id of the group "billing".
    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      # Each record has its number as its key.
      And records 1-2 are published

    Scenario: "No check joins your group"
      When the Find check, edited as follows, looks for the key 2:
        | "find.py" | "{group:billing}" |
      Then it prints a line matching "partition=0 offset=1 time=.* key=2"
      # A join would have revoked the consumer's partition. The number revoked is 0.
      And the consumer has:
        | revoked partitions | 0 |

    Scenario: "No check … commits for it"
      # It commits past record 2 as it stops.
      Given the consumer stops
      And records 3-4 are published
      When the Find check, edited as follows, looks for the key 4:
        | "find.py" | "{group:billing}" |
      Then it prints a line matching "partition=0 offset=3 time=.* key=4"
      And group "billing" has committed past record 2

  Rule: kcat reaches Dekaf with the block's options
    > On Dekaf, add the `security` and `sasl` options below to every kcat command.
    Block: list

    # The block is kcat -L, with security.protocol=SASL_SSL, sasl.mechanisms=PLAIN, a username and a password.
    Scenario: "On Dekaf, add the `security` and `sasl` options below to every kcat command"
      Given a Dekaf topic with 2 partitions
      When the List check runs on Dekaf
      Then it prints:
        """
        partition 0
        partition 1
        """

    Scenario: Without those options, kcat does not connect
      Given a Dekaf topic
      When a shell script runs:
        """
        kcat -b {bootstrap} -L -t {topic} -m 2
        """
      Then it fails with "Failed to acquire metadata"

  Rule: Python reaches Dekaf with the same security and sasl settings as kcat
    > In Python, add the same settings to `CONFIG`.
    Block: offsets.py in #offsets-and-commits

    Scenario: "In Python, add the same settings to `CONFIG`"
      Given a Dekaf topic
      And record 1 is published
      # The example is a script that prints a partition's offsets. Each row replaces a text in it.
      When the example runs with:
        | localhost:9092           | {bootstrap} |
        | orders                   | {topic}     |
        | billing                  | {group}     |
        | CONFIG, TOPIC, GROUP = { | CONFIG, TOPIC, GROUP = {"security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}", |
      # Dekaf's offsets count bytes. The record takes 100, and the transaction marker after it 72.
      Then it prints "partition=0 earliest=0 commit=none stable=172 latest=172 epoch=1"

  @exempt
  Rule: Debian's kcat needs a newer librdkafka
    > If it says `Required feature not supported by broker`, its librdkafka is too old for Dekaf, as version 2.0.2
    > in Debian 12 is.
    Reason: It depends on the library that the system ships, and scenarios always run kcat on the pinned one.
