Feature: TAIL and lag on Dekaf
  Docs: guide/start-offsets.md#tail-and-lag-on-dekaf

  Five records take offsets 0-4 on Kafka. On Dekaf they take 100 bytes each, and their ACK another 72.

  Rule: TAIL counts bytes on Dekaf
    > On Dekaf, `TAIL(n)` and `kcat -o -n` go back n bytes, and not n records. With documents of 100 bytes,
    > `TAIL(200)` reads two of them and `TAIL(50)` reads none.

    Scenario Outline: <client> at TAIL(<n>) on <broker> reads <records>
      Given a <broker> topic
      And records 1-5 are published
      When a <client> consumer is assigned partition 0 at TAIL(<n>)
      Then it reads <records>

      Examples:
        | client     | broker | n   | records |
        | librdkafka | Kafka  | 2   | 4-5     |
        | librdkafka | Dekaf  | 200 | 4-5     |
        | librdkafka | Dekaf  | 50  | nothing |
        | kcat       | Dekaf  | 200 | 4-5     |

  Rule: A very short tail is taken for a preview
    > Avoid n from 1 to 12. We infer from Dekaf's source that it takes such a first fetch for a data preview, and
    > answers with old documents under false offsets.

    Scenario Outline: A first fetch <bytes> bytes before the head
      Given a Dekaf topic
      And records 1-5 are published
      When a fetch starts at offset <offset>
      Then the reply has:
        | records | <records> |
        | offsets | <offsets> |

      Examples:
        | bytes | offset | records | offsets       |
        | 3     | 569    | 1-3     | 568, 569, 570 |
        | 13    | 559    | nothing | 571           |

  Rule: Lag counts bytes on Dekaf
    > Lag is in bytes too: five unread records are a lag of 5 on Kafka, and of 572 on the model.

    Scenario Outline: Five unread records on <broker>
      Given a <broker> topic
      And records 1-5 are published
      And a Java consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      And the consumer stops
      When records 6-10 are published
      Then group "billing" has:
        | lag | <lag> |

      Examples:
        | broker | lag |
        | Kafka  | 5   |
        | Dekaf  | 572 |

  Rule: franz-go never reaches zero lag on Dekaf
    > franz-go commits just past its last record, so a group that has read everything still lags by the closing ACK.
    > librdkafka and Java commit past the ACK, and reach 0.

    Scenario Outline: <client> has read everything
      Given a Dekaf topic
      And a <client> consumer in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      When the consumer stops
      Then group "billing" has:
        | lag | <lag> |

      Examples:
        | client     | lag |
        | franz-go   | 72  |
        | librdkafka | 0   |
        | Java       | 0   |
