<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>chshift</groupId>
  <artifactId>grammar</artifactId>
  <version>0</version>
  <dependencies>
    <!-- ANTLR's parser for StarRocks's own grammar, a little older than 3.3. -->
    <dependency>
      <groupId>io.github.melin.superior</groupId>
      <artifactId>superior-starrocks-parser</artifactId>
      <version>4.0.16</version>
    </dependency>
  </dependencies>
</project>
