<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose managed versions of other libraries would reach every project that imports it. -->
  <groupId>dev.gainsay</groupId>
  <artifactId>gainsay-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Gainsay BOM</name>
  <description>One version for all of Gainsay's libraries.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-bytecode</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-prove</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-project</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-reduce</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-worker</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-diff</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-report</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gainsay</groupId>
        <artifactId>gainsay-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <!-- So that `mvn spotless:apply` passes here too. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
