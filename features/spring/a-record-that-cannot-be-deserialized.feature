Feature: A record that cannot be deserialized
  Docs: guide/spring.md#a-record-that-cannot-be-deserialized

  Background: The values are numbers in JSON, but for the third
    Given a Kafka topic
    And records 1-2 are published
    And a record that Spring cannot deserialize is published
    And records 4-5 are published

  Rule: The container loops, and the wrapper gets past it
    > A record that the deserializer refuses, a *poison pill*, puts the container in an endless loop. The listener never
    > gets that record or any later one of its partition, and the commit stays before it. The log fills with
    > `Error deserializing` and `This error handler cannot process 'SerializationException's directly`.
    > If every record is refused with `is not in the trusted packages`, the records are sound. Spring's JSON serializer
    > puts the producer's class name in a header, and the deserializer goes by that. Set
    > `spring.json.use.type.headers=false`, and the deserializer takes your default type instead, so the topic must hold
    > only that type.
    > For a real poison pill, wrap your deserializer in an `ErrorHandlingDeserializer`, and the listener moves on. But
    > the default error handler then logs `failed to deserialize` and commits past the record, so the listener never
    > sees it. A batch listener gets a null in its place, and has to check for that.
    Block: application.properties

    # Three listeners read the topic, each in its own group. The first has a bare deserializer.
    Scenario: "an endless loop … The log fills with `Error deserializing` and `This error handler cannot process 'SerializationException's directly` … `is not in the trusted packages` … Set `spring.json.use.type.headers=false` … wrap your deserializer in an `ErrorHandlingDeserializer` … logs `failed to deserialize` and commits past the record, so the listener never sees it. A batch listener gets a null"
      Given the example is the application.properties of a Spring Boot application with:
        """
        static int refusals;

        public static class Json extends JacksonJsonDeserializer<Integer> {
          public Json() { super(Integer.class); }

          @Override
          public void configure(Map<String, ?> settings, boolean isKey) {} // the page's are for the wrapped one

          @Override
          public Integer deserialize(String topic, Headers headers, byte[] value) {
            try {
              return super.deserialize(topic, headers, value);
            } catch (RuntimeException e) {
              if (++refusals == 12) print("refused for the 12th time");
              if (refusals >= 12) LockSupport.parkNanos(1_000_000_000); // spares the processor
              throw e;
            }
          }
        }

        @KafkaListener(topics = "${app.in}", groupId = "${app.bare}", properties = "value.deserializer=App$Json")
        void listenBare(Integer order) {
          print("with no wrapper: " + order);
        }

        // The producer's class is a URI, and the consumer's a String.
        @Bean
        ApplicationRunner readAnotherClass() {
          return arguments -> {
            for (String more : List.of("", "spring.json.use.type.headers=false")) {
              var headers = new org.apache.kafka.common.header.internals.RecordHeaders();
              byte[] value = new JacksonJsonSerializer<>().serialize("orders", headers, java.net.URI.create("order"));
              var settings = new HashMap<>(Map.of("spring.json.value.default.type", "java.lang.String"));
              if (!more.isEmpty()) settings.put(more.split("=")[0], more.split("=")[1]);
              var deserializer = new JacksonJsonDeserializer<>();
              deserializer.configure(settings, false);
              try {
                print(more + " gives a " + deserializer.deserialize("orders", headers, value).getClass().getSimpleName());
              } catch (IllegalArgumentException e) {
                System.err.println(e.getMessage());
              }
            }
          };
        }

        @KafkaListener(topics = "${app.in}")
        void listen(Integer order) {
          print(order);
        }

        @KafkaListener(topics = "${app.in}", groupId = "${app.batches}", batch = "true")
        void listenToBatches(List<ConsumerRecord<String, Integer>> records) {
          records.forEach(record -> print("in a batch: " + record.value()));
        }
        """
      When the example starts with the arguments "app.batches={group:batches} app.bare={group:bare}" with:
        | com.example.Order | java.lang.Integer |
      Then it prints in any order:
        """
        spring.json.use.type.headers=false gives a String
        with no wrapper: 1
        with no wrapper: 2
        refused for the 12th time
        1
        2
        4
        5
        caught up
        in a batch: 1
        in a batch: 2
        in a batch: null
        in a batch: 4
        in a batch: 5
        caught up
        """
      And it logs "Error deserializing"
      And it logs "This error handler cannot process 'SerializationException's directly"
      And it logs "is not in the trusted packages"
      And group "bare" has committed past record 2
      And it logs "failed to deserialize"
      And group "example" has committed past record 5

  Rule: Boot's template cannot publish it
    > To keep poison pills, add a dead-letter topic. With Boot's default template, Spring logs
    > `Can't convert value of class [B`, and the loop is back.
    Block: DeadLetters.java in #dead-letter-topics

    Scenario: "With Boot's default template, Spring logs `Can't convert value of class [B`, and the loop is back"
      Given a topic for Spring is made, named like the first with "-dlt" at the end
      And the example is part of a Spring Boot application that reads numbers in JSON, with:
        """
        {block}

        @KafkaListener(topics = "${app.in}")
        void listen(Integer order) {
          print(order);
        }
        """
      When the example starts
      Then it prints:
        """
        1
        2
        refused for the 12th time
        """
      And it logs "Can't convert value of class [B"
      And group "example" has committed past record 2

  Rule: A template for both kinds of value
    > The handler below can publish both the original bytes of a poison pill and an object on which the listener threw.
    Block: PoisonPills.java

    Scenario: "The handler below can publish both the original bytes of a poison pill and an object"
      Given a topic for Spring is made, named like the first with "-dlt" at the end
      And the example is part of a Spring Boot application that reads numbers in JSON, with:
        """
        {block}

        @KafkaListener(topics = "${app.in}")
        void listen(Integer order) {
          if (order == 4) throw new IllegalStateException("the database is down");
          print(order);
        }
        """
      When the example starts with:
        | Order.class | Integer.class |
      Then it prints:
        """
        1
        2
        5
        caught up
        """
      When a shell script runs:
        """
        kcat -C -b {bootstrap} -t {topic}-dlt -e -q
        """
      Then it prints:
        """
        not JSON
        4
        """
