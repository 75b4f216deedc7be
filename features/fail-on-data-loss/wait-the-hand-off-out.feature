Feature: Wait the hand-off out
  Docs: guide/fail-on-data-loss.md#wait-the-hand-off-out

  Records 1-5 end at offset 572, and records 6-10 at 1144.

  Background:
    Given a Dekaf topic
    And records 1-5 are published

  Rule: The recommended options lose nothing and repeat nothing
    > Once a query is tied to the epoch, leave `failOnDataLoss` at [`true`](<fail>) and let
    > [Structured Streaming](<spark>) wait. With these options it gets through a hand-off with [no loss](<lost>) and
    > [no duplicates](<duplicates>). That includes the gap and the closed connection that we infer.
    Means: <spark> Structured Streaming = each of Spark 4; Spark 3.5
    Means: <lost> no loss = 0
    Means: <lost> some loss = 5
    Means: <duplicates> no duplicates = 0
    Means: <duplicates> some duplicates = 5

    Background:
      Given a <spark> query starts with:
        | startingOffsets             | earliest |
        # equivalent: true is the default
        | failOnDataLoss              | <fail>   |
        | fetchOffset.numRetries      | 900      |
        # equivalent: no hand-off here outlasts the default, and the option's row has its own contrast
        | kafkaConsumer.pollTimeoutMs | 900000   |
      And it reads 1-5

    Scenario: A quiet topic, and a restart
      Given the journal is flushed
      And records 6-10 are published
      And it reads 6-10
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers after 3 more requests
      And records 11-12 are published
      And it reads 11-12
      And the query restarts
      Then the query has:
        | lost       | <lost>       |
        | duplicates | <duplicates> |

    Scenario: A busy topic, where a batch waits at the gap
      Given the journal is flushed
      When the next fetch meets a hand-off
      And records 6-10 are published
      And consumers make 1 more request
      Then the topic has:
        | latest offset | 572 |
      When records 11-12 are published
      And the journal recovers after 30 more requests
      Then the query has:
        | lost       | <lost>       |
        | duplicates | <duplicates> |

    Scenario: A topic that was never flushed
      When the journal is handed off
      And records 6-10 are published
      And the journal recovers after 3 more requests
      Then the query has:
        | lost       | <lost>       |
        | duplicates | <duplicates> |

  Rule: Retries wait for the latest offset
    > | Option | Value | What it waits for | At most |
    > | [`fetchOffset.numRetries`](<option>) | [`900`](<value>) | [the latest offset to come back](<hand-off>) | [15](<minutes>) minutes |
    Means: <hand-off> the latest offset to come back = the journal is handed off

    Scenario: Spark's own interval between tries
      When a Java script runs:
        """
        import java.util.Map;
        import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap$;
        import org.apache.spark.sql.kafka010.KafkaOffsetReaderAdmin;

        public class Wait {
          public static void main(String[] args) {
            var given = new scala.collection.immutable.Map.Map1<>("<option>", "<value>");
            var options = CaseInsensitiveMap$.MODULE$.apply(given);
            var reader = new KafkaOffsetReaderAdmin(null, Map.of(), options, "");
            System.out.println(reader.maxOffsetFetchAttempts() * reader.offsetFetchAttemptIntervalMs() / 60_000.0);
          }
        }
        """
      Then it prints "<minutes>.0"

    Scenario Outline: <spark> with <retries> retries
      Given the journal is flushed
      And records 6-10 are published
      And a <spark> query starts with:
        | <option>                    | <retries> |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 1         |
      When <hand-off>
      And the journal recovers after 100 more requests
      And records 11-12 are published
      Then it <outcome>

      Examples:
        | spark     | retries | outcome                              |
        | Spark 4   | <value> | reads 11-12                          |
        | Spark 3.5 | <value> | reads 11-12                          |
        | Spark 4   | default | fails with "offset was changed from" |

  Rule: The poll time-out waits for planned records
    > | Option | Value | What it waits for | At most |
    > | [`kafkaConsumer.pollTimeoutMs`](<option>) | [`900000`](<value>) | [the records of a planned batch](<hand-off>) | [15](<minutes>) minutes |
    Means: <hand-off> the records of a planned batch = the next fetch meets a hand-off

    Scenario: Minutes in milliseconds
      When a shell script runs:
        """
        echo $((<minutes> * 60 * 1000))
        """
      Then it prints "<value>"

    Scenario Outline: <spark> with a time-out of <time-out>
      Given the journal is flushed
      And a <spark> query starts with:
        | <option> | <time-out> |
      When <hand-off>
      And records 6-10 are published
      And the journal recovers after 150 more requests
      Then it <outcome>

      Examples:
        | spark     | time-out | outcome                                                   |
        | Spark 4   | <value>  | reads 6-10                                                |
        | Spark 3.5 | <value>  | reads 6-10                                                |
        | Spark 4   | 2000     | fails with "Could not read records in offset [572, 1144)" |

  @exempt
  Rule: Both are needed
    > Set both: a quiet topic needs the first, and a busy one the second.
    Reason: It sums up the rows above, each of which has a scenario without its value.
