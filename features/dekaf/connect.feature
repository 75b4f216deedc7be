Feature: Connect
  Docs: guide/dekaf.md#connect

  @exempt
  Rule: The production address
    > The broker is `dekaf.estuary-data.com:9092`, and the registry is on the same host over HTTPS.
    Reason: Reaching it needs an Estuary account.

  Rule: The Python consumer connects and decodes
    > Use [`SASL_SSL`](<protocol>) with the [`PLAIN`](<mechanism>) mechanism. Your materialization's
    > [full name](<name>) and its token open both the broker and the schema registry.
    Means: <name> full name = {username}
    Means: <name> short name = dekaf-generic
    Block: read.py

    Scenario: read.py prints two documents over TLS
      Given a Dekaf topic
      And records 1-2 are published
      When the example starts with:
        | dekaf.estuary-data.com:9092    | {bootstrap} |
        | https://dekaf.estuary-data.com | {registry}  |
        | acme/sales/dekaf               | <name>      |
        | YOUR_TOKEN                     | {password}  |
        | <protocol>                     | <protocol>  |
        | PLAIN                          | <mechanism> |
        | orders                         | {topic}     |
        | billing                        | {group}     |
      Then it prints:
        """
        0 99 {'id': '1', 'value': '1'}
        0 199 {'id': '2', 'value': '2'}
        """

  Rule: It leaves the reader's own group alone
    > This prints a topic from its beginning. It joins no group and commits nothing, so your consumers
    > [keep their partitions](<revoked>) and [their backlog](<backlog>).
    Block: read.py
    Means: <revoked> keep their partitions = 0
    Means: <revoked> lose their partitions = 2
    Means: <backlog> their backlog = 2, 2
    Means: <backlog> none of their backlog = nothing

    Background:
      Given examples use these replacements:
        | dekaf.estuary-data.com:9092    | {bootstrap}     |
        | https://dekaf.estuary-data.com | {registry}      |
        | acme/sales/dekaf               | {username}      |
        | YOUR_TOKEN                     | {password}      |
        | orders                         | {topic}         |
        | billing                        | {group:billing} |

    # The example closes its consumer as it ends, which is when a client that commits would do so.
    Scenario: A stopped group with a backlog that ends in a deletion
      Given a Dekaf topic
      And group "billing" has read 1 and stopped
      And record 2 is published
      And record 2 is deleted
      And the example is wrapped in:
        """
        try:
            {block}
        finally:
            consumer.close()
        """
      When the example starts
      Then it prints lines matching:
        """
        0 99 {'id': '1', 'value': '1'}
        0 271 {'id': '2', 'value': '2'}
        0 \d+ None
        """
      When the example stops
      And a librdkafka consumer in group "billing" starts
      Then it reads <backlog>

    Scenario: A running group on two partitions
      Given a Dekaf topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And record 1 is published to partition 0
      And record 2 is published to partition 1
      When the example starts
      Then it prints in any order:
        """
        0 99 {'id': '1', 'value': '1'}
        1 99 {'id': '2', 'value': '2'}
        """
      And the consumer has:
        | revoked partitions | <revoked> |

    Scenario: A mistyped topic is an error, and not an empty read
      Given a Dekaf topic
      When the example runs with:
        | orders | {topic}-typo |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"

  Rule: A wrong token is refused
    > With a wrong token, the broker says [`Invalid username or password`](<error>).

    Scenario Outline: <client> with a wrong token
      Given a Dekaf topic
      When a <client> consumer in group "billing" starts with:
        | sasl.password | wrong |
      Then it fails with "<error>"

      Examples:
        | client     |
        | librdkafka |
        | Java       |
        | kcat       |

  @live
  Rule: The registry has the topic's schemas
    > The registry answers [401](<status>) to a wrong token, and otherwise serves [Avro](<type>) schemas under the
    > subjects [`TOPIC-key`](<subject>) and [`TOPIC-value`](<subject>).
    Means: <type> Avro = AVRO
    Means: <type> JSON = JSON
    Means: <subject> TOPIC-key = {topic}-key
    Means: <subject> TOPIC-value = {topic}-value

    Scenario: The right token
      Given a Dekaf topic that has data
      When the registry gets "GET /subjects/<subject>/versions/latest"
      Then the reply has:
        | status      | 200    |
        | schema type | <type> |

    Scenario: A wrong token
      Given a Dekaf topic that has data
      When the registry gets "GET /subjects" with a wrong password
      Then the reply has:
        | status | <status> |
