<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gainsay</groupId>
    <artifactId>gainsay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gainsay-diff</artifactId>
  <description>Selects methods, explores them in guarded workers, and confirms what is found.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-prove</artifactId>
      <version>${project.version}</version>
      <classifier>plain</classifier>
    </dependency>
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-bytecode</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>${asm.version}</version>
    </dependency>
  </dependencies>
</project>
