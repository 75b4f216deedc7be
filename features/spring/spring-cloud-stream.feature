@real-kafka
Feature: Spring Cloud Stream
  Docs: guide/spring.md#spring-cloud-stream

  Rule: A function must be bound, have a group, and not throw
    > If a function is never called, check that it is bound. With several function beans and no
    > `spring.cloud.function.definition`, Spring logs `Multiple functional beans were found` and binds none. Name them
    > all there, with semicolons between them. A function called `ship` takes its settings from the binding `ship-in-0`,
    > and without a `destination` there it listens to a topic of that name.
    > A binding with no `group` gets a new, anonymous one at each start, which begins at the end. So it misses what was
    > sent while it was down, and every instance gets every record. Give it a `group`, which at first gets all that the
    > topic holds.
    > When a function throws, the binder makes 3 attempts and then commits past the record, which is lost. Set
    > `enable-dlq` on the Kafka binding to keep it in the topic `error.TOPIC.GROUP`. Later records then overtake it.
    > A function that takes a `Flux` gets no second attempt, and one exception ends it for good. Spring then logs
    > `doesn't have subscribers to accept messages` for each later record, and commits past it. Reports from older
    > releases have `Dispatcher has no subscribers`. Take one record at a time instead.
    Unbound: `error.TOPIC.GROUP`: The last script reads the topic of that name.
    Unbound: `Dispatcher has no subscribers`: It is from public reports, and this release words it otherwise.
    Unbound: begins at the end: The binding with no group catches up, and prints none of the records.

    # Every function throws on record 2. Each binding that has caught up says so.
    Scenario: "no `spring.cloud.function.definition`, Spring logs `Multiple functional beans were found` and binds none … `ship` takes its settings from the binding `ship-in-0`, and without a `destination` … no `group` … begins at the end … Give it a `group` … makes 3 attempts and then commits past the record, which is lost. Set `enable-dlq` … takes a `Flux` … `doesn't have subscribers to accept messages`"
      Given a Kafka topic
      And records 1-3 are published
      When a Spring Cloud Stream application starts with:
        """
        static {
          properties.remove("spring.kafka.consumer.group-id");
          properties.remove("spring.kafka.consumer.auto-offset-reset");
          String bindings = "spring.cloud.stream.bindings.";
          set("spring.cloud.function.definition=plain;kept;anonymous;reactive",
              "spring.cloud.stream.kafka.binder.brokers={bootstrap}",
              "spring.cloud.stream.default.consumer.back-off-initial-interval=10",
              "spring.cloud.stream.kafka.bindings.kept-in-0.consumer.enable-dlq=true",
              bindings + "plain-in-0.group={group}",
              bindings + "kept-in-0.group={group:kept}",
              bindings + "reactive-in-0.group={group:reactive}");
          for (String name : List.of("plain", "kept", "anonymous", "reactive")) set(bindings + name + "-in-0.destination={topic}");
        }

        static void handle(String order) {
          if (order.equals("2")) throw new IllegalStateException("the database is down");
        }

        @Bean static java.util.function.Consumer<String> plain() {
          return order -> { print(order.equals("2") ? "an attempt at 2" : order); handle(order); };
        }

        @Bean static java.util.function.Consumer<String> kept() { return App::handle; }
        @Bean static java.util.function.Consumer<String> anonymous() { return order -> print("with no group: " + order); }

        @Bean static java.util.function.Consumer<reactor.core.publisher.Flux<String>> reactive() {
          return orders -> orders.doOnNext(order -> { print("in a Flux: " + order); handle(order); }).subscribe();
        }

        @Bean
        static org.springframework.cloud.stream.config.ListenerContainerCustomizer<AbstractMessageListenerContainer<?, ?>> watch() {
          return (container, topic, group) -> {
            if (container.getGroupId().startsWith("anonymous")) print("its group is " + container.getGroupId().replaceAll("[0-9a-f-]{36}", "UUID"));
            container.setBeanName(container.getGroupId());
            container.getContainerProperties().setIdleEventInterval(100L);
            container.getContainerProperties().setPollTimeout(200);
          };
        }

        @EnableAutoConfiguration
        static class Undefined {
          @Bean static java.util.function.Consumer<String> ship() { return App::print; }
          @Bean static java.util.function.Consumer<String> bill() { return App::print; }
        }

        @Bean
        ApplicationRunner withNoDefinition() {
          return arguments -> {
            var application = new SpringApplication(Undefined.class);
            application.setDefaultProperties(properties);
            var context = application.run("--spring.cloud.function.definition=");
            var service = context.getBean(org.springframework.cloud.stream.binding.BindingService.class);
            print("bound with no definition: " + Arrays.toString(service.getConsumerBindingNames()));
            print("its topic would be " + service.getBindingServiceProperties().getBindingDestination("ship-in-0"));
          };
        }
        """
      Then it prints in any order:
        """
        bound with no definition: []
        its topic would be ship-in-0
        its group is anonymous.UUID
        1
        an attempt at 2
        an attempt at 2
        an attempt at 2
        3
        in a Flux: 1
        in a Flux: 2
        caught up
        caught up
        caught up
        caught up
        """
      And it logs "Multiple functional beans were found"
      And it loses 2
      And group "example" has committed past record 3
      And it logs "doesn't have subscribers to accept messages"
      And group "reactive" has committed past record 3
      When a shell script runs:
        """
        kcat -C -b {bootstrap} -t error.{topic}.{group:kept} -e -q
        """
      Then it prints "2"
