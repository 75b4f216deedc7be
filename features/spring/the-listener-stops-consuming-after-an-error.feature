Feature: The listener stops consuming after an error
  Docs: guide/spring.md#the-listener-stops-consuming-after-an-error

  Background:
    Given a Kafka topic
    And records 1-5 are published

  @real-kafka
  Rule: An Error or a failed login ends the consumer
    > An `Error`, such as an `OutOfMemoryError`, is not retried. Spring logs `Stopping container due to an Error`, and
    > ends that consumer, though the rest of the application may run on. The record is not committed, so it is still
    > there after a restart.
    > A failed login or a missing permission ends the consumer too, even if the fault is brief. Spring logs
    > `Authentication/Authorization Exception and no authExceptionRetryInterval set`. Set
    > `spring.kafka.listener.auth-exception-retry-interval`, and it keeps trying, even with a password that will never
    > work.
    Unbound: `Error`: OutOfMemoryError stands for its whole class.

    # The broker takes no logins, so it refuses this one. Two more applications try it, the second with the setting.
    Scenario: "an `OutOfMemoryError`, is not retried. Spring logs `Stopping container due to an Error` … `Authentication/Authorization Exception and no authExceptionRetryInterval set`. Set `spring.kafka.listener.auth-exception-retry-interval`, and it keeps trying"
      When a Spring Boot application starts with:
        """
        @KafkaListener(topics = "${app.in}")
        void listen(String order) {
          print("got " + order);
          if (order.equals("3")) throw new OutOfMemoryError();
        }

        @EventListener
        void report(ConsumerStoppedEvent stopped) {
          print("the consumer has stopped: " + stopped.getReason());
          CompletableFuture.runAsync(() -> logIn("app.retries=false"));
        }

        static void logIn(String setting) {
          var application = new SpringApplication(Login.class);
          application.setDefaultProperties(properties);
          application.run("--" + setting, "--spring.kafka.consumer.security.protocol=SASL_PLAINTEXT",
              "--spring.kafka.consumer.properties.sasl.mechanism=PLAIN",
              "--spring.kafka.consumer.properties.sasl.jaas.config="
                  + "org.apache.kafka.common.security.plain.PlainLoginModule required username=shop password=wrong;");
        }

        @EnableAutoConfiguration
        static class Login {
          int refusals;

          @KafkaListener(topics = "${app.in}")
          void listen(String order) {}

          @EventListener
          void report(ConsumerStoppedEvent stopped) {
            print("the consumer has stopped: " + stopped.getReason());
            CompletableFuture.runAsync(() -> logIn("spring.kafka.listener.auth-exception-retry-interval=200ms"));
          }

          @EventListener
          void report(ConsumerRetryAuthEvent retry) {
            if (++refusals == 3) print("refused for the third time");
          }
        }
        """
      Then it prints:
        """
        got 1
        got 2
        got 3
        the consumer has stopped: ERROR
        the consumer has stopped: AUTH
        refused for the third time
        """
      And it logs "Stopping container due to an Error"
      And it logs "Authentication/Authorization Exception and no authExceptionRetryInterval set"
      And group "example" has committed past record 2

  Rule: Some releases swallow it
    > From 3.3.0 to 3.3.4, spring-kafka swallows a listener's `Error` and commits the offset. The record is lost, with
    > no retry and nothing in the log. Upgrade to 3.3.5 or later.
    Unbound: 3.3.0: The first release whose listener adapter catches an Error. The last one stands for them all.
    Unbound: 3.3.5: The release that throws it again. The Rule above runs a later one.
    Unbound: `Error`: OutOfMemoryError stands for its whole class.

    Scenario: "3.3.4, spring-kafka swallows a listener's `Error` and commits the offset. The record is lost, with no retry and nothing in the log"
      When a Spring Boot 3 application with spring-kafka 3.3.4 starts with:
        """
        static { printSpringsLog(); }

        @KafkaListener(topics = "${app.in}")
        void listen(String order) {
          if (order.equals("3")) { print("out of memory"); throw new OutOfMemoryError(); }
          print(order);
        }
        """
      Then it prints:
        """
        1
        2
        out of memory
        4
        5
        caught up
        """
      And it loses 3
      And group "example" has committed past record 5
