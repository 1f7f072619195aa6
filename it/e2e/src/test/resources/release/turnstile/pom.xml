<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>turnstile</artifactId>
  <version>1</version>

@REPOSITORIES@
  <dependencies>
    <dependency>
      <groupId>org.cloakroom</groupId>
      <artifactId>card-terminal</artifactId>
      <version>@VERSION@</version>
    </dependency>
    <!-- Only the simulated card needs the applet. -->
    <dependency>
      <groupId>org.cloakroom</groupId>
      <artifactId>card-applet</artifactId>
      <version>@VERSION@</version>
    </dependency>
  </dependencies>
</project>
