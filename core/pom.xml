<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.taiyaku</groupId>
    <artifactId>taiyaku-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>taiyaku-core</artifactId>
  <description>Kernels, text, corpora, metrics, the model file and the interfaces between modules.</description>

  <properties>
    <portable.tests.phase>test</portable.tests.phase>
    <portable.tests>**/tensor/*Test.java</portable.tests>
  </properties>

  <dependencies>
    <!-- The tests' oracle for plural rules, casing and ICU messages. -->
    <dependency>
      <groupId>com.ibm.icu</groupId>
      <artifactId>icu4j</artifactId>
      <version>77.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- javac always warns about an incubator module, so only the vector package sees it. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/tensor/vector/**</exclude>
              </excludes>
            </configuration>
          </execution>
          <execution>
            <id>vector-kernels</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <includes>
                <include>module-info.java</include>
                <include>**/tensor/vector/**</include>
              </includes>
              <failOnWarning>false</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>${vector.flag}</arg>
                <arg>--add-reads=org.taiyaku.core=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
