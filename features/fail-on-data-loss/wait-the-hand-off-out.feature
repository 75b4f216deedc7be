Feature: Wait the hand-off out
  Docs: guide/fail-on-data-loss.md#wait-the-hand-off-out

  # A journal is a partition's log. A hand-off moves it to another broker, which lacks what was not flushed until it
  # recovers.
  Background: Offsets count bytes, and records 1-5 end at offset 572
    Given a Dekaf topic
    And records 1-5 are published

  Rule: With the recommended options, a query loses and repeats nothing
    > Once a query is tied to the epoch, keep `failOnDataLoss=true` and let Structured Streaming wait. With these
    > options it loses and repeats nothing in a hand-off. That includes the gap and the closed connection that we infer.

    # A query is tied to the epoch if it takes a new checkpoint when the leader epoch rises. No hand-off raises that.
    # The requests that a step counts are the query's fetches, and its lookups of the latest offset.
    Background:
      Given a Structured Streaming query starts with:
        | startingOffsets             | earliest |
        # equivalent: true is the default
        | failOnDataLoss              | true     |
        | fetchOffset.numRetries      | 900      |
        # equivalent: no hand-off here outlasts the default, and the option's row has its own contrast
        | kafkaConsumer.pollTimeoutMs | 900000   |
      And it reads 1-5

    Scenario: "With these options it loses and repeats nothing in a hand-off"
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
      Then it loses nothing
      And it repeats nothing

    # Spark plans a batch of records 6-10, and the hand-off hides them. The next write leaves them as a gap.
    Scenario: "keep `failOnDataLoss=true` and let Structured Streaming wait. … it loses and repeats nothing … That includes the gap"
      Given the journal is flushed
      When the next fetch meets a hand-off
      And records 6-10 are published
      And consumers make 1 more request
      Then the topic has:
        | latest offset | 572 |
      When records 11-12 are published
      Then it waits
      When the journal recovers after 30 more requests
      Then it loses nothing
      And it repeats nothing

    # Nothing was ever flushed, so asking for the latest offset closes the connection.
    Scenario: "it loses and repeats nothing in a hand-off. That includes … the closed connection"
      When the journal is handed off
      Then the topic has:
        | latest offset | the connection closes |
      When records 6-10 are published
      And the journal recovers after 3 more requests
      Then it loses nothing
      And it repeats nothing

  Rule: Retries outlast a low latest offset
    > | Option | Value | Obstacle | Time limit |
    > | `fetchOffset.numRetries` | `900` | a low latest offset, as in `offset was changed from` | 15 minutes |

    Background: Records 6-10 are not flushed, so a hand-off lowers the latest offset
      Given the journal is flushed
      And records 6-10 are published

    Scenario: "`fetchOffset.numRetries` | `900` | a low latest offset"
      Given a Structured Streaming query starts with:
        | fetchOffset.numRetries      | 900 |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 1   |
      When the journal is handed off
      # Meanwhile the query asks for the latest offset that many times.
      And the journal recovers after 100 more requests
      And records 11-12 are published
      Then it reads 11-12

    # With the default number of retries, the same hand-off stops the query.
    Scenario: "a low latest offset, as in `offset was changed from`"
      Given a Spark 4 query starts with:
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 1 |
      When the journal is handed off
      And the journal recovers after 100 more requests
      And records 11-12 are published
      Then it fails with "offset was changed from"

    # The script asks Spark's own offset reader for its number of tries, and the interval between them.
    Scenario: "`fetchOffset.numRetries` | `900` … 15 minutes"
      When a Java script runs:
        """
        import java.util.Map;
        import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap$;
        import org.apache.spark.sql.kafka010.KafkaOffsetReaderAdmin;

        public class Wait {
          public static void main(String[] args) {
            var given = new scala.collection.immutable.Map.Map1<>("fetchOffset.numRetries", "900");
            var reader = new KafkaOffsetReaderAdmin(null, Map.of(), CaseInsensitiveMap$.MODULE$.apply(given), "");
            long seconds = reader.maxOffsetFetchAttempts() * reader.offsetFetchAttemptIntervalMs() / 1000;
            System.out.println(seconds / 60 + " minutes and " + seconds % 60 + " seconds");
          }
        }
        """
      Then it prints "15 minutes and 0 seconds"

  Rule: The poll time-out outlasts records that are out of reach
    > | Option | Value | Obstacle | Time limit |
    > | `kafkaConsumer.pollTimeoutMs` | `900000` | a planned batch that is out of reach, as in `Could not read records` | 15 minutes |
    Unbound: 15 minutes: it is 900000 ms, which no scenario can sit out

    # Spark plans a batch of records 6-10, and the hand-off hides them before it can fetch them. The 150 requests are
    # its fetches, which come back empty.
    Scenario: "`kafkaConsumer.pollTimeoutMs` | `900000` | a planned batch that is out of reach"
      Given the journal is flushed
      And a Structured Streaming query starts with:
        | kafkaConsumer.pollTimeoutMs | 900000 |
      When the next fetch meets a hand-off
      And records 6-10 are published
      And the journal recovers after 150 more requests
      Then it reads 6-10

    # With a time-out of two seconds, the same hand-off stops the query.
    Scenario: "`kafkaConsumer.pollTimeoutMs` … a planned batch that is out of reach, as in `Could not read records`"
      Given the journal is flushed
      And a Spark 4 query starts with:
        | kafkaConsumer.pollTimeoutMs | 2000 |
      When the next fetch meets a hand-off
      And records 6-10 are published
      And the journal recovers after 150 more requests
      Then it fails with "Could not read records in offset [572, 1144)"

  @exempt
  Rule: Both are needed
    > Set both: a quiet topic needs the first, and a busy one the second.
    Reason: It sums up the rows above, each of which has a scenario without its value.
