package io.github.cuckooguard.examples.shop;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import jakarta.persistence.EntityManagerFactory;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.springframework.stereotype.Component;

/** Publishes {@code shop.queries}, the number of statements that Hibernate has sent, to show what the guard saves. */
@Component
class QueryCount implements MeterBinder {
    private final Statistics statistics;

    QueryCount(EntityManagerFactory unit) {
        statistics = unit.unwrap(SessionFactory.class).getStatistics();
        statistics.setStatisticsEnabled(true);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        FunctionCounter.builder("shop.queries", statistics, Statistics::getPrepareStatementCount)
                .register(registry);
    }
}
