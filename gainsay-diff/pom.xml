<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gainsay</groupId>
    <artifactId>gainsay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gainsay-diff</artifactId>
  <name>Gainsay Diff</name>
  <description>Selects methods, explores them in guarded workers, and confirms what is found.</description>

  <properties>
    <module.name>dev.gainsay.diff</module.name>
    <maven.javadoc.skip>false</maven.javadoc.skip>
    <excludePackageNames>*.internal:*.internal.*</excludePackageNames>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-prove</artifactId>
      <version>${project.version}</version>
      <classifier>plain</classifier>
    </dependency>
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-worker</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- What the tests of the projects that our tests make are written with. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.17.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>jakarta.servlet</groupId>
      <artifactId>jakarta.servlet-api</artifactId>
      <version>6.0.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
