package verifydocs;

import java.io.IOException;

/** Adds DStreams to SparkDriver, in the same JVM. */
public final class Spark4Driver extends SparkDriver {
  private Spark4Driver(String[] args) {
    super(args);
  }

  /** Serves the runner, on Spark 4.x. */
  public static void main(String[] args) throws IOException {
    new Spark4Driver(args).warmAndServe();
  }

  @Override
  Running start(Request request, Events events) throws Exception {
    if (request.client.equals("spark-dstream")) {
      return new DirectStream(spark.sparkContext(), request, events);
    }
    return super.start(request, events);
  }
}
