Feature: Connect
  Docs: guide/dekaf.md#connect

  @exempt
  Rule: The production address
    > The broker is `dekaf.estuary-data.com:9092`, and the registry is on the same host over HTTPS.
    Reason: Reaching it needs an Estuary account.

  Rule: The Python consumer connects and decodes
    > Use SASL_SSL with the PLAIN mechanism. Your materialization's full name and its token open both the broker and
    > the schema registry.
    Block: read.py

    Scenario: read.py prints two documents over TLS
      Given a Dekaf topic
      And records 1-2 are published
      When the example starts with:
        | dekaf.estuary-data.com:9092    | {bootstrap} |
        | https://dekaf.estuary-data.com | {registry}  |
        | acme/sales/dekaf               | {username}  |
        | YOUR_TOKEN                     | {password}  |
        | orders                         | {topic}     |
        | billing                        | {group}     |
      Then it prints:
        """
        99 {'id': '1', 'value': '1'}
        199 {'id': '2', 'value': '2'}
        """

  Rule: A wrong token is refused
    > With a wrong token, the broker says `Invalid username or password`.

    Scenario Outline: <client> with a wrong token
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
    > The registry answers 401 to a wrong token, and otherwise serves Avro schemas under the subjects `TOPIC-key`
    > and `TOPIC-value`.

    Scenario Outline: The <part> schema
      Given a Dekaf topic that has data
      When the registry gets "GET /subjects/{topic}-<part>/versions/latest"
      Then the reply has:
        | status      | 200  |
        | schema type | AVRO |

      Examples:
        | part  |
        | key   |
        | value |

    Scenario: A wrong token
      Given a Dekaf topic that has data
      When the registry gets "GET /subjects" with a wrong password
      Then the reply has:
        | status | 401 |
