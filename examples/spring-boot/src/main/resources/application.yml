cuckoo-guard:
  products:
    writes: sole-writer
    jdbc:
      table: product
      column: id
      key-type: long

server.address: 127.0.0.1

spring:
  cache.caffeine.spec: maximumSize=10000
  jpa:
    open-in-view: false
    hibernate.ddl-auto: none

management:
  endpoints.web.exposure.include: health, metrics
  endpoint.health.show-details: always

logging.level.org.hibernate.engine.internal.StatisticalLoggingSessionEventListener: warn
