<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger{30} %msg%n</pattern>
    </encoder>
  </appender>
  <!-- Hibernate logs each error that a test provokes. -->
  <logger name="org.hibernate.orm.jdbc" level="off"/>
  <logger name="org.hibernate.engine.jdbc" level="off"/>
  <root level="warn">
    <appender-ref ref="console"/>
  </root>
</configuration>
