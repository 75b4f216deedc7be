package verifydocs;

import java.io.IOException;

/** Adds DStreams to SparkDriver, in the same JVM. */
public final class Spark4Driver extends SparkDriver {
  private Spark4Driver() {
    super("org.apache.spark.sql.execution.streaming.checkpointing.FileSystemBasedCheckpointFileManager");
  }

  /** Serves the runner, on Spark 4.x. */
  public static void main(String[] args) throws IOException {
    Spark4Driver driver = new Spark4Driver();
    driver.serve(driver.spark.version());
  }

  @Override
  Running start(Request request, Events events) throws Exception {
    return request.client.equals("spark-dstream") ? new DirectStream(spark.sparkContext(), request, events) : super.start(request, events);
  }
}
