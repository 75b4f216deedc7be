Feature: Connect
  Docs: guide/dekaf.md#connect

  @exempt
  Rule: The address is from Estuary's documentation
    > The address and the login are from Estuary's documentation. The broker is `dekaf.estuary-data.com:9092`, and the
    > registry is on the same host over HTTPS.
    Reason: Reaching it needs an Estuary account.

  Rule: One login opens the broker and the registry
    > Use `SASL_SSL` with the `PLAIN` mechanism. Your materialization's full name and its token open both the broker
    > and the schema registry.
    Block: read.py

    Background:
      Given a Dekaf topic
      And records 1-2 are published

    # read.py logs in to both with SASL_SSL and PLAIN, and prints each record's partition, byte offset and value.
    Scenario: "Use `SASL_SSL` with the `PLAIN` mechanism. Your materialization's full name and its token open both"
      # Each row replaces a text in the page's code with this scenario's value. The third is the materialization's name.
      When the example starts with:
        | dekaf.estuary-data.com:9092    | {bootstrap} |
        | https://dekaf.estuary-data.com | {registry}  |
        | acme/sales/dekaf               | {username}  |
        | YOUR_TOKEN                     | {password}  |
        | orders                         | {topic}     |
        | billing                        | {group}     |
      Then it prints:
        """
        0 99 {'id': '1', 'value': '1'}
        0 199 {'id': '2', 'value': '2'}
        """

  Rule: read.py leaves your own group alone
    > This script prints a topic from its beginning. It joins no group and commits nothing, so your consumers keep their
    > partitions and their backlog.
    Block: read.py

    Background: It prints each record's partition, byte offset and value, and is given a group that is in use
      # Each row replaces a text in the page's code with this scenario's value.
      Given examples use these replacements:
        | dekaf.estuary-data.com:9092    | {bootstrap}     |
        | https://dekaf.estuary-data.com | {registry}      |
        | acme/sales/dekaf               | {username}      |
        | YOUR_TOKEN                     | {password}      |
        | orders                         | {topic}         |
        | billing                        | {group:billing} |

    Scenario: "This script prints a topic from its beginning. It … commits nothing"
      Given a Dekaf topic
      And records 1-2 are published
      And record 2 is deleted
      And group "billing" commits past record 1
      # A client that commits would do so as it closes.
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
        0 199 {'id': '2', 'value': '2'}
        0 \d+ None
        """
      When the example stops
      And a librdkafka consumer in group "billing" starts
      # Record 2, and then its deletion.
      Then it reads 2, 2

    Scenario: "It joins no group … so your consumers keep their partitions"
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
      # That is a count: the group's own consumer has had no partition taken from it.
      And the consumer has:
        | revoked partitions | 0 |

    Scenario: A mistyped topic is an error, and not an empty read
      Given a Dekaf topic
      When the example runs with:
        | orders | {topic}-typo |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"

  Rule: The broker refuses a wrong token
    > With a wrong token, the broker says `Invalid username or password`.

    Scenario Outline: "With a wrong token, the broker says `Invalid username or password`"
      Given a Dekaf topic
      When a <client> consumer in group "billing" starts with:
        | sasl.password | wrong |
      Then it fails with "Invalid username or password"

      Examples:
        | client     |
        | librdkafka |
        | Java       |
        | kcat       |

  @live
  Rule: The registry has the topic's schemas
    > The registry answers 401 to a wrong token. It serves Avro schemas, and a subject is the topic's name plus `-key`
    > or `-value`.

    Background:
      Given a Dekaf topic that has data

    Scenario: "The registry answers 401 to a wrong token"
      When the registry gets "GET /subjects" with a wrong password
      Then the reply has:
        | status | 401 |

    Scenario Outline: "It serves Avro schemas, and a subject is the topic's name plus <suffix>"
      When the registry gets "GET /subjects/{topic}<suffix>/versions/latest"
      Then the reply has:
        | status      | 200  |
        | schema type | AVRO |

      Examples:
        | suffix |
        | -key   |
        | -value |
