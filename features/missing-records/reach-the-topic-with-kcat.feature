Feature: Reach the topic with kcat
  Docs: guide/missing-records.md#reach-the-topic-with-kcat

  Rule: kcat lists the partitions of a Dekaf topic
    > On Dekaf, add these four `-X` options to every command on this page.
    Block: list

    Scenario: Two journals, over TLS
      Given a Dekaf topic with 2 journals
      When the example runs with:
        | dekaf.estuary-data.com:9092 | {bootstrap} |
        | acme/sales/dekaf            | {username}  |
        | YOUR_TOKEN                  | {password}  |
        | orders                      | {topic}     |
      Then it prints:
        """
        partition 0
        partition 1
        """

  @exempt
  Rule: Debian's kcat needs a newer librdkafka
    > If it says `Required feature not supported by broker`, its librdkafka is too old for Dekaf, as version 2.0.2
    > in Debian 12 is.
    Reason: It depends on the library that the system ships, and scenarios always run kcat on the pinned one.
