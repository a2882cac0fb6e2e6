<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.accordjdbc</groupId>
    <artifactId>accord-jdbc-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>accord-jdbc-framework-tests</artifactId>
  <packaging>pom</packaging>
  <description>Real frameworks on the driver, on real servers.</description>

  <modules>
    <module>current</module>
    <module>previous</module>
  </modules>
</project>
