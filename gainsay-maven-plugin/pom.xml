<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gainsay</groupId>
    <artifactId>gainsay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gainsay-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Gainsay Maven Plugin</name>
  <description>Runs Gainsay's commands from Maven, and puts its agent on the tests' command line.</description>

  <prerequisites>
    <maven>3.8.1</maven>
  </prerequisites>

  <properties>
    <module.name>dev.gainsay.maven</module.name>
    <plugin-tools.version>3.16.0</plugin-tools.version>
  </properties>

  <!-- Not gainsay-cli: a goal fetches it when it runs, because Maven would withhold the resolver that both of them use. -->
  <dependencies>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>${plexus-utils.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven-core.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>gainsay</goalPrefix>
          <extractors>java-annotations</extractors>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
