package verifydocs;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction2;

/** A record that one of Spark's tasks has read. */
record Seen(int partition, long offset, byte[] key, byte[] value) implements Serializable {
  /** Reads a batch of the Kafka source. */
  static List<Seen> in(Dataset<Row> batch) {
    List<String> names = List.of(batch.columns());
    return collect(batch.queryExecution().toRdd(), new FromRow(
        names.indexOf("partition"), names.indexOf("offset"), names.indexOf("key"), names.indexOf("value")));
  }

  /** Runs one job, as Spark's collect does, which would also parse the bytecode of two large classes at each call. */
  static <T> List<Seen> collect(RDD<T> rdd, Reader<T> reader) {
    List<Seen> all = new ArrayList<>();
    for (Seen[] part : (Seen[][]) rdd.context().<T, Seen[]>runJob(rdd, reader, ClassTag$.MODULE$.apply(Seen[].class))) {
      all.addAll(List.of(part));
    }
    return all;
  }

  /** The task that reads one partition. It is no lambda, since Spark would parse the class that holds one. */
  abstract static class Reader<T> extends AbstractFunction2<TaskContext, Iterator<T>, Seen[]> implements Serializable {
    private static final long serialVersionUID = 1;

    abstract Seen read(T item);

    @Override
    public Seen[] apply(TaskContext task, Iterator<T> items) {
      List<Seen> part = new ArrayList<>();
      while (items.hasNext()) {
        part.add(read(items.next()));
      }
      return part.toArray(Seen[]::new);
    }
  }

  private static final class FromRow extends Reader<InternalRow> {
    private static final long serialVersionUID = 1;
    private final int partition;
    private final int offset;
    private final int key;
    private final int value;

    FromRow(int partition, int offset, int key, int value) {
      this.partition = partition;
      this.offset = offset;
      this.key = key;
      this.value = value;
    }

    @Override
    Seen read(InternalRow row) {
      return new Seen(row.getInt(partition), row.getLong(offset),
          row.isNullAt(key) ? null : row.getBinary(key), row.isNullAt(value) ? null : row.getBinary(value));
    }
  }
}
