<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gainsay</groupId>
    <artifactId>gainsay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gainsay-worker</artifactId>
  <name>Gainsay Worker</name>
  <description>All that the guarded JVMs run: scenarios, observations, trials and replays.</description>

  <properties>
    <module.name>dev.gainsay.worker</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The project under test brings its own. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
