Feature: TAIL and lag on Dekaf
  Docs: guide/start-offsets.md#tail-and-lag-on-dekaf

  Five records take offsets 0-4 on Kafka. On Dekaf they take 100 bytes each, and their ACK another 72.

  Rule: TAIL counts bytes on Dekaf
    > On [Dekaf](<broker>), [librdkafka's `TAIL(n)`](<client>) and [kcat's `-o -n`](<client>) go back
    > [n bytes, and not n records](<records>).
    Means: <client> librdkafka's `TAIL(n)` = librdkafka
    Means: <client> kcat's `-o -n` = kcat
    Means: <records> n bytes, and not n records = 299-300
    Means: <records> n records, and not n bytes = 101-300

    Scenario: <client> goes back 200
      Given a <broker> topic
      And records 1-300 are published
      When a <client> consumer is assigned partition 0 at TAIL(200)
      Then it reads <records>

  Rule: The closing ACK counts too
    > With documents of [100](<document>) bytes and a closing ACK of [72](<head>), [`TAIL(72)`](<short>) reads
    > [none](<records>) of them and [`TAIL(272)`](<long>) reads [two](<more records>).
    Means: <document> 100 = 399, 499
    Means: <head> 72 = 572
    Means: <records> none = nothing
    Means: <records> one = 5
    Means: <more records> two = 4-5
    Means: <more records> three = 3-5

    Scenario: Two counts
      Given a Dekaf topic
      And records 1-5 are published
      And the topic has:
        | latest offset | <head> |
      When a librdkafka consumer is assigned partition 0 at <short>
      Then it reads <records>
      When a librdkafka consumer is assigned partition 0 at <long>
      Then it reads <more records>
      And those records have:
        | offsets | <document> |

  Rule: A very short tail is taken for a preview
    > Avoid an n below [13](<n>). We infer from Dekaf's source that it takes such a first fetch for a data preview, and
    > answers with [old documents](<records>) under [false offsets](<offsets>).
    Means: <n> 13 = 559
    Means: <n> 12 = 560
    Means: <records> old documents = 1-3
    Means: <records> the last documents = 3-5
    Means: <offsets> false offsets = 568, 569, 570
    Means: <offsets> their own offsets = 99, 199, 299

    Scenario Outline: A first fetch at <offset>, with the head at 572
      Given a Dekaf topic
      And records 1-5 are published
      When a fetch starts at offset <offset>
      Then the reply has:
        | records | <these> |
        | offsets | <at>    |

      Examples:
        | offset | these     | at                           |
        | 569    | <records> | <offsets>                    |
        | 560    | 1-5       | 559, 560, 561, 562, 563, 564 |
        | <n>    | nothing   | 571                          |

  Rule: Lag counts bytes on Dekaf
    > Lag is in bytes too: [five](<unread>) unread records are a lag of [5](<on Kafka>) on [Kafka](<kafka>), and
    > of [572](<on Dekaf>) on the model.
    Means: <unread> five = 6-10
    Means: <unread> six = 6-11

    Scenario Outline: Unread records on <broker>
      Given a <broker> topic
      And records 1-5 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      And the consumer stops
      When records <unread> are published
      Then group "billing" has:
        | lag | <lag> |

      Examples:
        | broker  | lag        |
        | <kafka> | <on Kafka> |
        | Dekaf   | <on Dekaf> |

  Rule: The closing ACK can stay as lag
    > A group that has read everything [still lags by the closing ACK](<lag>), unless its client commits past it.
    Means: <lag> still lags by the closing ACK = 72
    Means: <lag> has no lag = 0

    Scenario: A commit just past the last record
      Given a Dekaf topic
      And records 1-5 are published
      And a franz-go consumer in group "billing" starts
      And it reads 1-5
      When the consumer stops
      Then group "billing" has:
        | committed offset | 500   |
        | lag              | <lag> |

  Rule: Where each client commits
    Table: 1
    Means: <It commits> past the ACK = 572
    Means: <It commits> just past its last record = 500

    Scenario: <Client> has read everything
      Given a Dekaf topic
      # KafkaJS reads Dekaf only from a commit.
      And a franz-go consumer in group "billing" starts
      # equivalent: the other clients need no commit
      And the consumer commits offset 0
      And the consumer stops
      And a <Client> consumer in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      When the consumer stops
      Then group "billing" has:
        | committed offset | <It commits>               |
        | lag              | <Lag with everything read> |
