<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.taiyaku</groupId>
    <artifactId>taiyaku-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>taiyaku-nmt</artifactId>
  <description>The attentional LSTM: training, beam search and forced decoding.</description>

  <properties>
    <portable.tests.phase>test</portable.tests.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
