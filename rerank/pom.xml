<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.taiyaku</groupId>
    <artifactId>taiyaku-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>taiyaku-rerank</artifactId>
  <description>Omission scores, the omission detector and reranking.</description>

  <dependencies>
    <dependency>
      <groupId>org.taiyaku</groupId>
      <artifactId>taiyaku-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
