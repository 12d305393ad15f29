<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gainsay</groupId>
    <artifactId>gainsay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gainsay-junit</artifactId>
  <name>Gainsay JUnit</name>
  <description>Properties in JUnit Jupiter: the one dependency that a user adds.</description>

  <properties>
    <module.name>dev.gainsay.junit</module.name>
    <maven.javadoc.skip>false</maven.javadoc.skip>
    <excludePackageNames>*.internal:*.internal.*</excludePackageNames>
    <!-- The oldest Jupiter that is supported. The module in jupiter-6 runs the same tests on the newest. -->
    <junit.version>5.11.4</junit.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Optional, because the jar holds its own copy. -->
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-agent</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-junit-jupiter</artifactId>
      <version>5.17.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-test</artifactId>
      <version>6.2.12</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-context</artifactId>
      <version>6.2.12</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <version>6.2.12</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.3.232</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hibernate.validator</groupId>
      <artifactId>hibernate-validator</artifactId>
      <version>8.0.2.Final</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.projectlombok</groupId>
      <artifactId>lombok</artifactId>
      <version>1.18.42</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Linking string concatenation at run time would add tens of milliseconds to a test run's first property. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <!-- Shading starts from a fresh jar, or it would relocate what it relocated before. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!-- Under names of their own, ASM and the attach library cannot clash with the user's. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>dev.gainsay:gainsay-agent</include>
                  <include>dev.gainsay:gainsay-bytecode</include>
                  <include>org.ow2.asm:*</include>
                  <include>net.bytebuddy:byte-buddy-agent</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/maven/net.bytebuddy/**</exclude>
                    <exclude>win32-*/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>dev.gainsay.agent.internal</pattern>
                  <shadedPattern>dev.gainsay.junit.internal.agent</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.gainsay.bytecode.internal</pattern>
                  <shadedPattern>dev.gainsay.junit.internal.bytecode</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.gainsay.junit.internal.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.bytebuddy.agent</pattern>
                  <shadedPattern>dev.gainsay.junit.internal.attach</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE-asm.txt</resource>
                  <file>${project.basedir}/../distribution/src/main/archive/licenses/asm.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Premain-Class>dev.gainsay.junit.internal.agent.rewrite.Agent</Premain-Class>
                    <Can-Retransform-Classes>true</Can-Retransform-Classes>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
