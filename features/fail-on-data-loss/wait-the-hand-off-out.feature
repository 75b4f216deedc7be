Feature: Wait the hand-off out
  Docs: guide/fail-on-data-loss.md#wait-the-hand-off-out

  # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
  # flushed until the recovery.
  Background: Offsets count bytes, and records 1-5 end at offset 572
    Given a Dekaf topic
    And records 1-5 are published

  Rule: With the recommended options, a query loses and repeats nothing
    > Once a query is tied to the epoch, keep `failOnDataLoss=true` and let Structured Streaming wait. With these
    > options it loses and repeats nothing in a hand-off. That includes replicas that disagree, a second hand-off, a gap,
    > a fall to 0 and the closed connection after it, and a restart in the middle.

    # A query is tied to the epoch if it takes a new checkpoint when the leader epoch rises. No hand-off raises that.
    # The requests that a step counts are the query's fetches, and its lookups of the latest offset. With Spark's own
    # interval between retries, 300 of them would take the five minutes of a real hand-off.
    Background:
      Given the journal is flushed
      And a Structured Streaming query starts with:
        | startingOffsets             | earliest |
        # equivalent: true is the default
        | failOnDataLoss              | true     |
        # equivalent: not every scenario here needs it, and the option's row has its own contrast
        | fetchOffset.numRetries      | 900      |
        # equivalent: the same
        | kafkaConsumer.pollTimeoutMs | 900000   |
        # equivalent: the same
        | kafka.max.poll.records      | 1000000  |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-5

    Scenario: "With these options it loses and repeats nothing in a hand-off. That includes replicas that disagree"
      Given records 6-10 are published
      And it reads 6-10
      When the journal is handed off, and its replicas answer at random
      Then the topic has:
        | latest offsets | 572, 1144 |
      When the journal recovers after 300 more requests
      And records 11-12 are published
      Then it loses nothing
      And it repeats nothing
      And it reads 11-12

    Scenario: "it loses and repeats nothing in a hand-off. That includes … a second hand-off … and a restart in the middle"
      Given records 6-10 are published
      And it reads 6-10
      When the journal is handed off
      And the topic has:
        | latest offset | 572 |
      And consumers make 10 more requests
      And records 11-12 are published
      And it reads 11-12
      And the journal is handed off
      And the topic has:
        | latest offset | 1144 |
      And the query restarts
      And the journal recovers after 10 more requests
      And records 13-14 are published
      Then it loses nothing
      And it repeats nothing
      And it reads 13-14

    # Spark plans a batch of records 6-10, and the hand-off hides them. The writes of a busy topic leave them as a gap.
    Scenario: "keep `failOnDataLoss=true` and let Structured Streaming wait. … it loses and repeats nothing … That includes … a gap"
      When the next fetch meets a hand-off
      And records 6-10 are published
      And consumers make 1 more request
      Then the topic has:
        | latest offset | 572 |
      When records 11-12 are published
      Then it waits
      When records 13-14 are published
      And the journal recovers after 30 more requests
      Then it loses nothing
      And it repeats nothing
      And it skips nothing

    Scenario: "it loses and repeats nothing in a hand-off. That includes … a fall to 0 and the closed connection after it"
      When the journal is handed off to a broker that knows nothing yet
      And the topic has:
        | latest offset | 0 |
      And consumers make 10 more requests
      And records 6-10 are published
      And the topic has:
        | latest offset | the connection closes |
      And the journal recovers after 3 more requests
      Then it loses nothing
      And it repeats nothing
      And it reads 6-10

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

  Rule: A poll takes the ACK together with the records before it
    > | Option | Value | Obstacle | Time limit |
    > | `kafka.max.poll.records` | `1000000` | a poll that brings only an ACK, as in `Some data may have been lost` | none |

    # An ACK is the control record that ends each step's records. By default a poll brings at most 500 records, so after
    # these 1000 the third would bring only the ACK. Spark then looks the latest offset up, and the new replica answers.
    Background: The query has a backlog when the replicas begin to disagree
      Given the journal is flushed
      And a Structured Streaming query starts
      And the query stops
      And records 6-1005 are published
      And the journal is handed off, and its replicas disagree

    Scenario: "`kafka.max.poll.records` | `1000000` | a poll that brings only an ACK"
      When the query restarts with:
        | kafka.max.poll.records | 1000000 |
      Then it reads 6-1005

    Scenario: "a poll that brings only an ACK, as in `Some data may have been lost`"
      When the query restarts
      Then it fails with "Some data may have been lost"

  @exempt
  Rule: All three are needed
    > Set all three: a quiet topic needs the first, a busy one the second, and a query with a backlog the third. While
    > it waits the query reports no error, so watch its progress.
    Reason: It sums up the rows above, each of which has a scenario without its value.
