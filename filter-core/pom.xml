<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.cuckooguard</groupId>
    <artifactId>cuckoo-guard-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>cuckoo-guard-core</artifactId>

  <properties>
    <module.name>io.github.cuckooguard</module.name>
    <javadoc.without.module>false</javadoc.without.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
      <version>0.31.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Mutation testing, run only on request: see docs/evidence.md. -->
      <plugin>
        <groupId>org.pitest</groupId>
        <artifactId>pitest-maven</artifactId>
        <version>1.30.2</version>
        <configuration>
          <!-- Only quick, repeatable tests, and only the classes that they reach. -->
          <excludedGroups>threads,large</excludedGroups>
          <excludedClasses>*.DaemonThreads*,*.GuardBean,*.Heap</excludedClasses>
          <jvmArgs>-Dsimulation.steps=50000,-XX:+UseSerialGC,-XX:TieredStopAtLevel=1,-Xmx512m</jvmArgs>
          <outputFormats>HTML,CSV</outputFormats>
          <timeoutConstant>2500</timeoutConstant>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-junit5-plugin</artifactId>
            <version>1.2.3</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
