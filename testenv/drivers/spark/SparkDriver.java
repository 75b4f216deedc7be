package verifydocs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Drives Structured Streaming's Kafka source and from_avro, on Spark 3.5 and 4.x alike. */
public class SparkDriver extends Driver {
  /** The options of from_avro. Spark itself ignores a mistyped one. */
  private static final List<String> AVRO_OPTIONS = List.of(
      "mode", "datetimeRebaseMode", "avroSchema", "positionalFieldMatching", "enableStableIdentifiersForUnionType",
      "stableIdentifierPrefixForUnionType", "recursiveFieldMaxDepth");

  /** The JVM's one session. Each scenario gets a child of it. */
  final SparkSession spark;

  SparkDriver(String[] args) {
    SparkSession.Builder builder = SparkSession.builder().config("spark.driver.host", "127.0.0.1");
    presets(args).forEach(builder::config);
    spark = builder.getOrCreate();
  }

  /** Serves the runner, on Spark 3.5. */
  public static void main(String[] args) throws IOException {
    new SparkDriver(args).warmAndServe();
  }

  /** Spark loads most of itself for its first job. That belongs to its start, and not to some step's deadline. */
  final void warmAndServe() throws IOException {
    SparkSession warming = spark.newSession();
    warming.conf().set("spark.sql.codegen.wholeStage", "false");
    warming.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    warming.conf().set("spark.sql.artifact.isolation.enabled", "false");
    onlyRow(warming.range(1).select(functions.col("id").cast("string")));
    serve(spark.version());
  }

  /** A new session with the settings, ours and the scenario's, whose names begin with "spark.". Others go to options. */
  private SparkSession session(Request request, Map<String, String> options) {
    SparkSession session = spark.newSession();
    options.putAll(request.connection);
    options.putAll(request.settings);
    for (String name : options.keySet().stream().filter(name -> name.startsWith("spark.")).toList()) {
      if (request.settings.containsKey(name) && !session.conf().isModifiable(name)) {
        throw new Errors.Declined("refused", "unknown setting " + name + ": a session of Spark cannot set it");
      }
      session.conf().set(name, options.remove(name));
    }
    return session;
  }

  /** Runs the plan without the decoder of rows and the account for Spark's pages, on which collect spends more. */
  private static InternalRow onlyRow(Dataset<Row> rows) {
    return rows.queryExecution().executedPlan().executeCollect()[0];
  }

  @Override
  Running start(Request request, Events events) throws Exception {
    Map<String, String> options = new HashMap<>();
    return new Query(session(request, options), options, request, events);
  }

  @Override
  List<Map<String, String>> decode(Request request) {
    Map<String, String> options = new HashMap<>();
    SparkSession session = session(request, options);
    options.keySet().forEach(name -> Request.requireKnown(name, AVRO_OPTIONS));
    byte[] value = request.value == null ? null : Base64.getDecoder().decode(request.value);
    Dataset<Row> decoded = session
        .createDataFrame(List.of(RowFactory.create((Object) value)), new StructType().add("value", "binary"))
        .select(org.apache.spark.sql.avro.functions.from_avro(functions.col("value"), request.schema, options).as("record"));
    StructField[] fields = ((StructType) decoded.schema().fields()[0].dataType()).fields();
    Function<StructField, Column> text = field -> functions.col("record").getField(field.name()).cast("string");
    Stream<Column> columns = Stream.concat(Stream.of(fields).map(text), Stream.of(functions.col("record").isNull()));
    InternalRow row = onlyRow(decoded.select(columns.toArray(Column[]::new)));
    if (row.getBoolean(fields.length)) {
      return null;
    }
    List<Map<String, String>> seen = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      seen.add(Map.of("name", fields[i].name(), "type", fields[i].dataType().simpleString(),
          "value", row.isNullAt(i) ? "null" : row.getString(i)));
    }
    return seen;
  }
}
