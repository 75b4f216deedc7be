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
        99 {'id': '1', 'value': '1'}
        199 {'id': '2', 'value': '2'}
        """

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
