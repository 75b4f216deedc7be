package verifydocs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;

/** Runs a file of statements, and prints their rows as the spark-sql command does. */
public final class Sql {
  /** A comment, a quoted text or any one character. Only the last can be a semicolon that ends a statement. */
  private static final Pattern TOKEN = Pattern.compile(
      "(--[^\n]*|/\\*.*?\\*/|\\s)|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*`|.", Pattern.DOTALL);

  private Sql() {}

  public static void main(String[] args) throws IOException {
    String text = Files.readString(Path.of(args[0])) + "\n;";
    SparkSession spark = SparkSession.builder().appName("example").getOrCreate();
    int start = -1;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (!token.group().equals(";")) {
        start = start < 0 && token.group(1) == null ? token.start() : start;
      } else if (start >= 0) {
        long line = 1 + text.substring(0, start).chars().filter(c -> c == '\n').count();
        run(spark, text.substring(start, token.start()), args[0], line);
        start = -1;
      }
    }
    System.exit(0);
  }

  private static void run(SparkSession spark, String statement, String file, long line) {
    try {
      Dataset<Row> rows = spark.sql(statement);
      for (String row : scala.jdk.javaapi.CollectionConverters.asJava(
          HiveResult.hiveResultString(rows.queryExecution().executedPlan()))) {
        System.out.println(row);
      }
    } catch (Exception e) {
      long within = e instanceof AnalysisException a && a.line().isDefined() ? (Integer) a.line().get() - 1 : 0;
      String lead = file + ":" + (line + within) + ": ";
      for (Throwable cause = e; cause != null; cause = cause.getCause(), lead = "Caused by: ") {
        System.err.println(lead + cause.getClass().getName() + ": " + ownWords(cause));
      }
      System.exit(1);
    }
  }

  /** The message without the plan or the statement, which would only repeat the example. */
  private static String ownWords(Throwable error) {
    String message = error instanceof AnalysisException a ? a.getSimpleMessage() : String.valueOf(error.getMessage());
    return message.split("\n== SQL|\n\tat ", 2)[0].strip();
  }
}
