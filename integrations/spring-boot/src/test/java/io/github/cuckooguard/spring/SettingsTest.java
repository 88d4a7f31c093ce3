package io.github.cuckooguard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.config.GuardSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

class SettingsTest {
    private static final String[] TABLE = {
        "cuckoo-guard.ids.jdbc.table=item", "cuckoo-guard.ids.jdbc.column=id", "cuckoo-guard.ids.jdbc.key-type=long"
    };

    public record Line(long orderId, int position) {}

    static class Database {
        @Bean
        @Primary
        DataSource dataSource() {
            return Apps.database(
                    "create table item(id bigint primary key) as values 1",
                    "create table line(order_id bigint, position int) as values (1, 2)");
        }

        @Bean
        DataSource archive() {
            return Apps.database("create table item(id bigint primary key) as values 2");
        }
    }

    @Test
    void readsYamlAsPeopleWriteItAndLetsTheEnvironmentOverrideIt(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("application.yml"), """
                table: line
                cuckoo-guard:
                  order-lines:
                    writes: sole-writer
                    mode: off
                    settlingTime: 0
                    false_positive_rate: 0.0001
                    expected-keys: 1_000
                    jdbc:
                      table: ${table}
                      column: [order_id, position]
                      key-type: io.github.cuckooguard.spring.SettingsTest$Line
                  archived:
                    writes: sole-writer
                    mode: off
                    jdbc: {table: item, column: id, key-type: long}
                  ids:
                    writes: sole-writer
                    mode: off
                    jdbc: {table: item, column: id, key-type: long}
                """);
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .replace(
                        "systemEnvironment",
                        new SystemEnvironmentPropertySource(
                                "systemEnvironment",
                                Map.of("CUCKOOGUARD_ORDERLINES_MODE", "deny", "CUCKOO_GUARD_ARCHIVED_MODE", "shadow")));
        try (var context = Apps.builder(List.of(Database.class, Apps.Starter.class))
                .environment(environment)
                .run("--spring.config.location=" + file.toUri())) {
            assertThat(Apps.<Line>ready(context, "order-lines").candidates(List.of(new Line(1, 2), new Line(2, 1))))
                    .containsExactly(new Line(1, 2));
            assertThat(context.getBean("archivedGuard", KeyGuard.class).mode()).isEqualTo(GuardMode.SHADOW);
            assertThat(context.getBean("idsGuard", KeyGuard.class).mode()).isEqualTo(GuardMode.OFF);
        }
    }

    @Test
    void aGuardReadsThePrimaryDataSourceOrANamedOneAndClosesWithTheContext() {
        KeyGuard<Long> guard;
        try (var context = Apps.bare(List.of(Database.class), Apps.quick("ids", "sole-writer", TABLE))) {
            guard = Apps.ready(context, "ids");
            assertThat(guard.candidates(new long[] {1, 2})).containsExactly(1);
        }
        assertThat(guard.status().state()).isEqualTo(GuardState.CLOSED);
        try (var context = Apps.bare(List.of(Database.class), table("jdbc.data-source=archive"))) {
            assertThat(Apps.ready(context, "ids").candidates(new long[] {1, 2})).containsExactly(2);
        }
    }

    static class Tenants {
        @Bean
        DataSource dataSource() {
            AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
                @Override
                protected Object determineCurrentLookupKey() {
                    return "first";
                }
            };
            routing.setTargetDataSources(Map.of("first", new Database().archive()));
            routing.afterPropertiesSet();
            return new LazyConnectionDataSourceProxy(routing);
        }
    }

    @Test
    void aDataSourceThatRoutesIsNeverTakenByDefault() {
        assertThatThrownBy(() -> Apps.bare(List.of(Tenants.class), table()))
                .hasStackTraceContaining("cuckoo-guard.ids.jdbc.data-source: the application routes between databases");
    }

    @Test
    void aChildContextSharesItsParentsGuard() {
        try (var parent = Apps.bare(List.of(Database.class), table());
                var child =
                        Apps.builder(List.of(Apps.Starter.class)).parent(parent).run()) {
            assertThat(child.getBean("idsGuard")).isSameAs(parent.getBean("idsGuard"));
        }
    }

    static class OwnGuard {
        @Bean
        KeyGuard<String> handMade() {
            return KeyGuard.builder(Apps.sourceOf(KeyType.strings(), Set.of("a")))
                    .name("names")
                    .soleWriter()
                    .settlingTime(Duration.ZERO)
                    .build();
        }
    }

    static class Client {
        @Autowired
        @Qualifier("ids")
        KeyGuard<Long> guard;

        @GuardedLookup("names")
        public String find(String name) {
            return name;
        }
    }

    @Test
    void guardsAreInjectedByNameAndAnApplicationMayMakeItsOwn() {
        try (var context = Apps.bare(
                List.of(Apps.OneId.class, OwnGuard.class, Client.class),
                Apps.quick("ids", "sole-writer", "spring.main.lazy-initialization=true"))) {
            Client client = context.getBean(Client.class);
            assertThat(((Client) AopProxyUtils.getSingletonTarget(client)).guard.name())
                    .isEqualTo("ids");
            assertThat(context.getBean("handMade", KeyGuard.class).awaitReady(Duration.ofSeconds(60)))
                    .isTrue();
            assertThat(client.find("a")).isEqualTo("a");
            assertThat(client.find("b")).isNull();
        }
    }

    @Test
    void twoGuardsMayNotShareAName() {
        assertThatThrownBy(() -> Apps.bare(
                        List.of(Database.class, OwnGuard.class),
                        Stream.of(table())
                                .map(each -> each.replace(".ids.", ".names."))
                                .toArray(String[]::new)))
                .hasMessageContaining("Two guards are named \"names\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ids.mdoe=shadow         | the nearest valid one is cuckoo-guard.ids.mode
            ids.commit-grace=60     | write 60ms or 60s
            enabled=false           | Unknown setting cuckoo-guard.enabled
            ids.mode=shadow         | cuckoo-guard.ids.writes is missing
            idz.writes=sole-writer  | The guard "idz" has no source
            ids.source=shop.Missing | a KeySource bean is qualified "ids" too
            """)
    void aMistakeStopsTheStartAndIsReportedWithItsFix(String setting, String message) {
        assertThatThrownBy(() -> Apps.bare(List.of(Apps.OneId.class), "cuckoo-guard." + setting))
                .satisfies(failure -> assertThat(
                                new SettingsFailureAnalyzer().analyze(failure).getDescription())
                        .contains(message));
    }

    @Test
    void theMetadataOffersEverySetting() throws IOException {
        assertThat(namesIn(GuardProperties.class)).containsExactlyInAnyOrderElementsOf(GuardSettings.names());
        String json = Files.readString(
                Path.of("../spring-boot/src/main/resources/META-INF/spring-configuration-metadata.json"));
        assertThat(new org.yaml.snakeyaml.Yaml().<Object>load(json).toString())
                .contains("name=cuckoo-guard, type=java.util.Map<java.lang.String," + GuardProperties.class.getName());
    }

    private static Stream<String> namesIn(Class<?> record) {
        return Stream.of(record.getRecordComponents()).flatMap(part -> {
            String name = DataObjectPropertyName.toDashedForm(part.getName());
            return part.getType().isRecord() ? namesIn(part.getType()).map(sub -> name + "." + sub) : Stream.of(name);
        });
    }

    private static String[] table(String... settings) {
        return Apps.quick(
                "ids",
                "sole-writer",
                Stream.concat(Stream.of(TABLE), Stream.of(settings).map("cuckoo-guard.ids."::concat))
                        .toArray(String[]::new));
    }
}
