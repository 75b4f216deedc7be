Feature: Topic names
  Docs: guide/dekaf-clients.md#topic-names

  @exempt
  Rule: The look-up is taken from the source
    > How Dekaf looks a name up is taken from its source, and what follows for a consumer was observed on the model.
    Reason: It describes the evidence, and not a behaviour.

  @exempt
  Rule: A dot hides a topic
    > Keep dots out of a topic's name, unless the name has a slash. In a name with no slash, Dekaf takes each dot for
    > the start of an escape, so it lists `orders.v1` and then cannot find it. Change the binding's `topic_name`.
    Reason: A scenario cannot choose its topic's name. The model's own tests cover it.

  @exempt
  Rule: Strict names are listed with escapes
    > With `strict_topic_names`, Dekaf lists every name with such escapes, but a group cannot subscribe by the escaped
    > name.
    Reason: A scenario's topic lacks that setting, which changes only what is listed. The model's own tests cover it.

  Rule: A group needs the name without escapes
    > Under a name that has `.2D` for each hyphen, librdkafka reads a partition that it is assigned, but a subscription
    > fails with `UNKNOWN_TOPIC_OR_PART`. Subscribe by the name without escapes, and it reads the topic.

    Scenario: "Under a name that has `.2D` for each hyphen, librdkafka reads a partition that it is assigned, but a subscription fails with `UNKNOWN_TOPIC_OR_PART`"
      Given a Dekaf topic
      And record 1 is published
      When a Python script runs with the arguments "assign":
        """
        import sys

        from confluent_kafka import Consumer, KafkaException, TopicPartition

        consumer = Consumer({
            "bootstrap.servers": "{bootstrap}", "group.id": "{group}", "auto.offset.reset": "earliest",
            "security.protocol": "SASL_PLAINTEXT", "sasl.mechanisms": "PLAIN",
            "sasl.username": "{username}", "sasl.password": "{password}",
        })
        name = "{topic}".replace("-", ".2D")
        if sys.argv[1] == "assign":
            consumer.assign([TopicPartition(name, 0, 0)])
        else:
            consumer.subscribe([name])
        message = consumer.poll()
        if message.error():
            raise KafkaException(message.error())
        print(message.key()[-1:].decode())
        """
      Then the script reads 1
      When the script restarts with the arguments "subscribe"
      Then it fails with "UNKNOWN_TOPIC_OR_PART"

    Scenario: "Subscribe by the name without escapes, and it reads the topic"
      Given a Dekaf topic
      When a librdkafka consumer in group "billing" starts
      And record 1 is published
      Then it reads 1
