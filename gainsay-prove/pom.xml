<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gainsay</groupId>
    <artifactId>gainsay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gainsay-prove</artifactId>
  <name>Gainsay Prove</name>
  <description>Proofs about bytecode, by abstract interpretation and an SMT solver.</description>

  <properties>
    <module.name>dev.gainsay.prove</module.name>
  </properties>

  <dependencies>
    <!-- Optional, because the jar holds its own copies. -->
    <dependency>
      <groupId>dev.gainsay</groupId>
      <artifactId>gainsay-bytecode</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <version>4.14.1</version>
    </dependency>
  </dependencies>

  <!-- Users put the main jar on a test class path, where ASM must not clash with theirs. Gainsay's modules use the plain one. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- Shading starts from a fresh jar, or it would relocate what it relocated before. -->
          <execution>
            <id>default-jar</id>
            <configuration>
              <forceCreation>true</forceCreation>
            </configuration>
          </execution>
          <execution>
            <id>plain</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>plain</classifier>
              <archive>
                <manifestEntries>
                  <Automatic-Module-Name>${module.name}.plain</Automatic-Module-Name>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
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
                  <include>dev.gainsay:gainsay-bytecode</include>
                  <include>org.ow2.asm:*</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>dev.gainsay:gainsay-bytecode</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.ow2.asm:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>dev.gainsay.prove.internal</pattern>
                  <shadedPattern>dev.gainsay.prove.own.internal.prove</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.gainsay.bytecode.internal</pattern>
                  <shadedPattern>dev.gainsay.prove.own.internal.bytecode</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.gainsay.prove.own.internal.asm</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE-asm.txt</resource>
                  <file>${project.basedir}/../distribution/src/main/archive/licenses/asm.txt</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
