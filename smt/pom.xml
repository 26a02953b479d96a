<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.taiyaku</groupId>
    <artifactId>taiyaku-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>taiyaku-smt</artifactId>
  <description>Word aligners, the language model, the translation memory and statistical decoders.</description>

  <dependencies>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
