Feature: The listener is never called
  Docs: guide/spring.md#the-listener-is-never-called

  Rule: A listener must be registered, started and given a partition
    > When a `@KafkaListener` receives nothing and there is no error, search the log for `partitions assigned`, which
    > Spring writes at the INFO level when a consumer has joined its group.
    > If there is no such line, and no warning about the broker, the listener may never have started. Spring ignores the
    > annotation on an object that is not a bean, such as one that you made with `new`. With
    > `spring.main.lazy-initialization=true` it does not create a bean that nothing uses, so mark the listener
    > `@Lazy(false)`. A listener with `autoStartup = "false"` stays stopped until you start it.
    > No listener starts without Boot's `KafkaAutoConfiguration`, or an `@EnableKafka` of your own. In Boot 4 that class
    > comes with `spring-boot-starter-kafka`, so a dependency on spring-kafka alone is no longer enough.
    > If the line is `partitions assigned: []`, other consumers hold all the partitions. The listeners of an application
    > share `spring.kafka.consumer.group-id`, so two on the same topic split its partitions, and each record goes to
    > only one of them. To give both every record, give each a `groupId`. Mind where a new group starts.
    Unbound: `@EnableKafka`: Boot's class works by applying it.
    Unbound: Boot 4: It is the release that every application here runs.
    Unbound: `spring-boot-starter-kafka`: It brings the jar in which the scenario finds the class.
    Unbound: `spring.kafka.consumer.group-id`: Every application here has it, and two of these listeners have no other.

    # A listener's id is its name, and the application lists all that Spring knows. The topic has one partition.
    Scenario: "`@KafkaListener` receives nothing … `partitions assigned` … made with `new`. With `spring.main.lazy-initialization=true` … `@Lazy(false)`. A listener with `autoStartup = "false"` stays stopped … `KafkaAutoConfiguration` … `partitions assigned: []` … give each a `groupId`"
      Given a Kafka topic
      When a Spring Boot application starts with the properties "app.own={group:own}" and:
        """
        static {
          System.setProperty("org.slf4j.simpleLogger.log.org.springframework.kafka.listener", "info");
          set("spring.kafka.listener.idle-event-interval=1h", "spring.kafka.consumer.heartbeat-interval=200ms");
        }

        public record Listener(String name) {
          @KafkaListener(id = "#{__listener.name()}", idIsGroup = false, topics = "${app.in}")
          void listen(String order) { print("a listener of the shared group gets " + order); }
        }

        static class Others {
          @KafkaListener(id = "idle", idIsGroup = false, topics = "${app.in}", autoStartup = "false")
          @KafkaListener(id = "own", groupId = "${app.own}", topics = "${app.in}")
          void listen(String order) { print("the listener with a group of its own gets " + order); }
        }

        final Listener noBean = new Listener("no bean");
        static { set("spring.main.lazy-initialization=true"); }
        @Bean static Listener lazy() { return new Listener("lazy"); }
        @Bean @Lazy(false) static Listener first() { return new Listener("first"); }
        @Bean @Lazy(false) static Listener second() { return new Listener("second"); }
        @Bean @Lazy(false) static Others others() { return new Others(); }

        @EnableAutoConfiguration(exclude = org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration.class)
        static class Bare {
          @Bean @Lazy(false) static Listener bare() { return new Listener("bare"); }
        }

        @Bean
        ApplicationRunner report(KafkaListenerEndpointRegistry all) {
          return arguments -> {
            for (String id : new TreeSet<>(all.getListenerContainerIds())) {
              print(id + (all.getListenerContainer(id).isRunning() ? " runs" : " is stopped"));
            }
            var bare = new SpringApplication(Bare.class);
            bare.setDefaultProperties(properties);
            print("registries without it: " + bare.run().getBeansOfType(KafkaListenerEndpointRegistry.class).size());
            var source = org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration.class.getProtectionDomain();
            print("it is in " + new java.io.File(source.getCodeSource().getLocation().getPath()).getName());
          };
        }
        """
      Then it prints:
        """
        first runs
        idle is stopped
        own runs
        second runs
        registries without it: 0
        it is in spring-boot-kafka-4.1.1.jar
        """
      And it logs "partitions assigned"
      And it logs "partitions assigned: []"
      When record 1 is published
      Then it prints in any order:
        """
        a listener of the shared group gets 1
        the listener with a group of its own gets 1
        """
