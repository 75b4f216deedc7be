package verifydocs;

import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** Formats a KRaft log directory and runs Apache Kafka on it, in one JVM. */
public final class Broker {
  private Broker() {}

  /** Takes the path of the broker's properties. Exits when standard input closes. */
  public static void main(String[] args) throws Exception {
    System.out.println("Kafka version: " + AppInfoParser.getVersion());
    String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", args[0]};
    if (StorageTool.execute(format, System.out) != 0) {
      System.exit(1);
    }
    new Thread(() -> Kafka.main(args), "kafka").start();
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
