<!-- For an example that names a Spark or Flink of its own. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>verifydocs</groupId>
  <artifactId>bare</artifactId>
  <version>1</version>
  <dependencies>
  </dependencies>
</project>
