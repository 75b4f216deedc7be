Feature: A source that polls a table
  Docs: guide/kafka-connect.md#a-source-that-polls-a-table

  No connector is run. These scenarios show what a real database answers to the query of such a source.

  @exempt
  Rule: What was observed
    > A source such as the JDBC connector asks at each poll for the rows whose id or timestamp is above the highest that
    > it has seen. That query was observed on an H2 database. What is said of the JDBC connector's settings comes from
    > public reports, and was not run.
    Reason: It describes the evidence, and not a behaviour.

  Rule: A poll sees only what is above its position
    Docs: guide/kafka-connect.md#rows-are-missing
    > A row gets its id and its timestamp before its transaction commits. If a later row commits first, and a poll comes
    > between, the position passes the earlier row for good. So a few rows go missing under load, with no error, while
    > their neighbours arrive. The cure is to poll by timestamp, and only up to a time that lies further back than your
    > longest transaction. Every row is then late by that delay, and a longer transaction is still missed.
    > A poll also never sees a deleted row, or a new row whose timestamp is at or below the position. A poll by id sees
    > no updates, and a poll by timestamp only those that set the timestamp. If new rows arrive hours late, their
    > timestamps are ahead of the source's clock, as when the two are in different time zones.

    Scenario: "If a later row commits first, and a poll comes between, the position passes the earlier row for good. … A poll also never sees a deleted row"
      Given Java examples need the Maven artifact "com.h2database:h2:2.3.232"
      When a Java script runs:
        """
        import java.sql.*;
        import java.util.*;

        /** Times are in seconds, by a clock that the script sets. */
        public class Polls {
          static Connection reader;
          static final Source BY_ID = new Source("id"), BY_TIME = new Source("updated"), DELAYED = new Source("updated");

          public static void main(String[] args) throws Exception {
            reader = DriverManager.getConnection("jdbc:h2:mem:shop");
            var quick = DriverManager.getConnection("jdbc:h2:mem:shop").createStatement();
            var slow = DriverManager.getConnection("jdbc:h2:mem:shop;AUTOCOMMIT=OFF").createStatement();
            quick.execute("CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, updated INT, total INT)");

            slow.execute("INSERT INTO orders (updated) VALUES (1)");
            quick.execute("INSERT INTO orders (updated) VALUES (2)");
            poll(3, "2 commits before 1");
            slow.execute("COMMIT");
            poll(20, "1 has committed");

            slow.execute("INSERT INTO orders (updated) VALUES (21)");
            quick.execute("INSERT INTO orders (updated) VALUES (22)");
            poll(40, "3 outlasts the delay");
            slow.execute("COMMIT");
            poll(60, "3 has committed");

            quick.execute("DELETE FROM orders WHERE id = 1");
            quick.execute("INSERT INTO orders (updated) VALUES (5), (22)");
            poll(70, "1 is deleted, and 5 and 6 are dated at or below the position");

            quick.execute("UPDATE orders SET total = 1, updated = 71 WHERE id = 2");
            quick.execute("UPDATE orders SET total = 1 WHERE id = 4");
            poll(90, "2 is updated with its timestamp, and 4 without");

            quick.execute("INSERT INTO orders (updated) VALUES (91 + 3600)");
            poll(110, "7 is dated an hour ahead");
            poll(110 + 3600, "an hour later");
          }

          static void poll(int now, String what) throws SQLException {
            System.out.printf("%s: by id %s, by timestamp %s, delayed %s%n",
                what, BY_ID.poll(Integer.MAX_VALUE), BY_TIME.poll(now), DELAYED.poll(now - 10));
          }

          static class Source {
            final String column;
            int position;

            Source(String column) { this.column = column; }

            List<Integer> poll(int until) throws SQLException {
              var rows = reader.createStatement().executeQuery(
                  "SELECT * FROM orders WHERE %1$s > %2$d AND %1$s < %3$d ORDER BY %1$s".formatted(column, position, until));
              var ids = new ArrayList<Integer>();
              while (rows.next()) {
                ids.add(rows.getInt("id"));
                position = rows.getInt(column);
              }
              return ids;
            }
          }
        }
        """
      Then it prints:
        """
        2 commits before 1: by id [2], by timestamp [2], delayed []
        1 has committed: by id [], by timestamp [], delayed [1, 2]
        3 outlasts the delay: by id [4], by timestamp [4], delayed [4]
        3 has committed: by id [], by timestamp [], delayed []
        1 is deleted, and 5 and 6 are dated at or below the position: by id [5, 6], by timestamp [], delayed []
        2 is updated with its timestamp, and 4 without: by id [], by timestamp [2], delayed [2]
        7 is dated an hour ahead: by id [7], by timestamp [], delayed []
        an hour later: by id [], by timestamp [7], delayed [7]
        """

  @exempt
  Rule: The JDBC connector's settings
    Docs: guide/kafka-connect.md#rows-are-missing
    > In the JDBC connector, the delay is `timestamp.delay.interval.ms`, and the zone is `db.timezone`. Its
    > `mode=timestamp+incrementing` tells rows of the same timestamp apart, but still needs the delay. Rows that were
    > missed come only if you rewind the source. Where no change may be missed, use change data capture (CDC), which
    > follows the database's log in the order of the commits.
    Reason: That connector is not on Maven Central. See kafka-connect-jdbc#48, #172 and #505.

  Rule: A position that is too coarse stays below the last row
    Docs: guide/kafka-connect.md#the-same-rows-come-at-every-poll
    > When the last row comes again at every poll, compare its timestamp with the saved position. If the column is more
    > precise, as with microseconds against milliseconds, the row is always above the position. Poll by a column that is
    > no more precise than the position. Rows then share a timestamp more often, so keep a delay.

    Scenario: "If the column is more precise, as with microseconds against milliseconds, the row is always above the position. Poll by a column that is no more precise"
      Given Java examples need the Maven artifact "com.h2database:h2:2.3.232"
      When a Java script runs:
        """
        import java.sql.*;
        import java.util.*;

        public class Coarse {
          public static void main(String[] args) throws Exception {
            var database = DriverManager.getConnection("jdbc:h2:mem:shop");
            database.createStatement().execute(
                "CREATE TABLE orders (id INT, micros TIMESTAMP(6), millis TIMESTAMP(3) GENERATED ALWAYS AS (micros));"
                + "INSERT INTO orders (id, micros) VALUES (1, '2026-01-01 10:00:01.123456'), (2, '2026-01-01 10:00:02.123456')");
            for (var column : List.of("micros", "millis")) {
              var query = database.prepareStatement("SELECT * FROM orders WHERE " + column + " > ? ORDER BY " + column);
              var sent = new ArrayList<Integer>();
              long position = 0; // in milliseconds
              for (int poll = 0; poll < 3; poll++) {
                query.setTimestamp(1, new Timestamp(position));
                for (var rows = query.executeQuery(); rows.next(); ) {
                  sent.add(rows.getInt("id"));
                  position = rows.getTimestamp(column).getTime();
                }
              }
              System.out.println("three polls by " + column + ": " + sent);
            }
          }
        }
        """
      Then it prints:
        """
        three polls by micros: [1, 2, 2, 2]
        three polls by millis: [1, 2]
        """

  @exempt
  Rule: The JDBC connector's cases
    Docs: guide/kafka-connect.md#the-same-rows-come-at-every-poll
    > The JDBC connector has this fault with SQL Server's `datetime`, so use `datetime2`. If the whole table comes at
    > every poll, the source keeps no position, as with `mode=bulk`.
    Reason: That connector is not on Maven Central. See kafka-connect-jdbc#712, #773 and #918.
