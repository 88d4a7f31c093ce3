<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.cuckooguard</groupId>
    <artifactId>cuckoo-guard-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>cuckoo-guard-annotations</artifactId>
  <description>The lookup, write and delete annotations, and what they mean in any container.</description>

  <properties>
    <module.name>io.github.cuckooguard.annotations</module.name>
    <javadoc.without.module>false</javadoc.without.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.cuckooguard</groupId>
      <artifactId>cuckoo-guard-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- An old release runs with whichever later ASM core the application has; a new one does not. -->
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>9.4</version>
    </dependency>
    <!-- Only for marker annotations, which javac and the JVM pass over in silence when they are missing. -->
    <dependency>
      <groupId>jakarta.enterprise</groupId>
      <artifactId>jakarta.enterprise.cdi-api</artifactId>
      <version>4.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>${awaitility.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
