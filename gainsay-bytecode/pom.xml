<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gainsay</groupId>
    <artifactId>gainsay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gainsay-bytecode</artifactId>
  <name>Gainsay Bytecode</name>
  <description>Reads class files: class paths, control flow, call graphs and fingerprints.</description>

  <properties>
    <module.name>dev.gainsay.bytecode</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>${asm.version}</version>
    </dependency>
  </dependencies>
</project>
