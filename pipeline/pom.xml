<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.taiyaku</groupId>
    <artifactId>taiyaku-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>taiyaku</artifactId>
  <description>Trains, translates, checks and aligns through one class.</description>

  <dependencies>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-nmt</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-smt</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-rerank</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-check</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
