package io.github.cuckooguard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Starts applications as their users do, with properties in the form of command-line arguments. */
final class Apps {
    private Apps() {}

    /** The starter and the given classes alone, which is quick. */
    static ConfigurableApplicationContext bare(List<Class<?>> classes, String... properties) {
        return builder(classes).sources(Starter.class).run(arguments(properties));
    }

    static SpringApplicationBuilder builder(List<Class<?>> classes) {
        return new SpringApplicationBuilder(classes.toArray(Class<?>[]::new))
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .registerShutdownHook(false);
    }

    static String[] arguments(String... properties) {
        return Stream.of(properties).map(property -> "--" + property).toArray(String[]::new);
    }

    /** The settings of a guard that starts at once, and holds a write only while it is open. */
    static String[] quick(String guard, String writes, String... more) {
        Stream<String> settings = Stream.of(
                "writes=" + writes, "settling-time=0", "commit-grace=0", "min-rebuild-interval=0", "audit=false");
        return Stream.concat(settings.map(setting -> "cuckoo-guard." + guard + "." + setting), Stream.of(more))
                .toArray(String[]::new);
    }

    @SuppressWarnings("unchecked")
    static <K> KeyGuard<K> ready(ApplicationContext context, String name) {
        KeyGuard<K> guard = context.getBean(name + "Guard", KeyGuard.class);
        assertThat(guard.awaitReady(Duration.ofSeconds(60)))
                .as("%s", guard.status())
                .isTrue();
        return guard;
    }

    static <K> KeySource<K> sourceOf(KeyType<K> type, Set<K> keys) {
        return KeySource.of(type, sink -> keys.forEach(sink), keys::contains);
    }

    static DataSource database(String... statements) {
        var database = new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
        Stream.of(statements).forEach(new JdbcTemplate(database)::execute);
        return database;
    }

    @ImportAutoConfiguration(CuckooGuardAutoConfiguration.class)
    static class Starter {}

    /** A source for the guard "ids" that holds the key 1. */
    static class OneId {
        @Bean
        KeySource<Long> ids() {
            return sourceOf(KeyType.longs(), Set.of(1L));
        }
    }
}
