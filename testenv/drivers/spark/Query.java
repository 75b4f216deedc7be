package verifydocs;

import com.google.gson.JsonParser;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.apache.spark.sql.streaming.Trigger;

/** A Structured Streaming query. Its position is the end of its last finished batch. */
final class Query implements Driver.Running {
  /** The Kafka source's options, in lower case. Spark itself ignores a mistyped one. */
  private static final List<String> OPTIONS = List.of(
      "startingoffsets", "startingtimestamp", "startingoffsetsbytimestamp", "startingoffsetsbytimestampstrategy",
      "endingoffsets", "endingtimestamp", "endingoffsetsbytimestamp", "failondataloss", "kafkaconsumer.polltimeoutms",
      "fetchoffset.numretries", "fetchoffset.retryintervalms", "maxoffsetspertrigger", "minoffsetspertrigger",
      "maxtriggerdelay", "minpartitions", "maxrecordsperpartition", "groupidprefix", "includeheaders");

  private final String topic;
  private final Events events;
  private final Thread watcher = new Thread(this::watch);
  /** It is null until start() has returned, and the first batch can run before that. */
  private volatile StreamingQuery query;
  private String reported;

  Query(SparkSession session, Map<String, String> options, Request request, Events events) throws TimeoutException {
    this.events = events;
    topic = request.topic;
    Trigger trigger = Trigger.ProcessingTime(options.remove("trigger"));
    for (String name : options.keySet()) {
      if (name.startsWith("kafka.")) {
        Request.requireKnown(name.substring("kafka.".length()), ConsumerConfig.configNames());
      } else if (!OPTIONS.contains(name.toLowerCase(Locale.ROOT))) {
        Request.requireKnown(name, List.of());
      }
    }
    if (request.group != null) {
      options.put("kafka.group.id", request.group);
    }
    VoidFunction2<Dataset<Row>, Long> report = (batch, id) -> {
      reportPosition(); // of the batch before, which the watcher may have missed
      for (Seen seen : Seen.in(batch)) {
        events.record(seen.partition(), seen.offset(), seen.key(), seen.value(), id);
      }
    };
    query = session.readStream().format("kafka").options(options).option("subscribe", request.topic).load()
        .writeStream()
        .option("checkpointLocation", request.checkpoint)
        .trigger(trigger)
        .foreachBatch(report)
        .start();
    watcher.start();
  }

  private synchronized void reportPosition() {
    StreamingQueryProgress progress = query == null ? null : query.lastProgress();
    String end = progress == null || progress.sources().length == 0 ? null : progress.sources()[0].endOffset();
    if (end != null && !end.equals(reported)) {
      reported = end;
      JsonParser.parseString(end).getAsJsonObject().getAsJsonObject(topic).asMap()
          .forEach((partition, offset) -> events.position(Integer.parseInt(partition), offset.getAsLong()));
    }
  }

  private void watch() {
    try {
      while (!query.awaitTermination(10)) {
        reportPosition();
      }
    } catch (StreamingQueryException error) {
      reportPosition();
      events.error(error);
    }
  }

  @Override
  public void perform(Request request) throws TimeoutException, InterruptedException {
    switch (request.op) {
      case "ping" -> {
        if (query.exception().isDefined()) {
          watcher.join();
        }
        reportPosition();
      }
      case "stop" -> {
        query.stop();
        watcher.join();
      }
      default -> throw request.unsupported();
    }
  }
}
