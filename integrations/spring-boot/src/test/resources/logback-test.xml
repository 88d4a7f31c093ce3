<configuration>
  <!-- Many tests fail a start on purpose, and assert on the exception. -->
  <root level="OFF"/>
</configuration>
