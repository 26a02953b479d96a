<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.taiyaku</groupId>
    <artifactId>taiyaku-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>taiyaku-core</artifactId>
  <description>Kernels, text, corpora, metrics, the model file and the interfaces between modules.</description>

  <properties>
    <portable.tests.phase>test</portable.tests.phase>
  </properties>
</project>
