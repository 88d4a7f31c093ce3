package io.github.cuckooguard.config;

import static io.github.cuckooguard.config.Texts.PLAIN;
import static io.github.cuckooguard.config.Texts.ready;
import static io.github.cuckooguard.config.Texts.settings;
import static io.github.cuckooguard.config.Texts.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jdbc.JdbcKeySourceBuilder;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableSourceTest {
    private static final String URL = "jdbc:h2:mem:settings";
    private static final String LOGIN = "writes=sole-writer\njdbc.startup-timeout=1m\njdbc.url=" + URL
            + "\njdbc.user=app\njdbc.password=pass word ";
    private static final String IDS = "jdbc.table=product\njdbc.column=id\njdbc.key-type=long";
    private static final JdbcDataSource DATABASE = new JdbcDataSource();
    private static final Resources CONTAINER = new Resources() {
        @Override
        public DataSource dataSource(String name) {
            return name == null || name.equals("shop") ? DATABASE : null;
        }

        @Override
        public Object lookUp(String jndiName) {
            return jndiName.equals("jdbc/shop") ? DATABASE : "text";
        }
    };
    private static Connection keepsItOpen;

    public record TenantKey(int tenant, long id) {}

    public static final class LowerCase implements UnaryOperator<String> {
        @Override
        public String apply(String text) {
            return text.toLowerCase(Locale.ROOT);
        }
    }

    @BeforeAll
    static void createTables() throws SQLException {
        DATABASE.setURL(URL);
        DATABASE.setUser("app");
        DATABASE.setPassword("pass word ");
        keepsItOpen = DATABASE.getConnection();
        try (var statement = keepsItOpen.createStatement()) {
            statement.execute("""
                    CREATE TABLE product (id BIGINT PRIMARY KEY, tenant INT, sku VARCHAR(9), gone BOOLEAN);
                    INSERT INTO product VALUES (1, 7, 'a', FALSE), (2, 8, 'b', TRUE);
                    CREATE SCHEMA archive;
                    CREATE TABLE archive.product AS SELECT CAST(3 AS BIGINT) AS id""");
        }
    }

    @AfterAll
    static void dropDatabase() throws SQLException {
        keepsItOpen.close();
    }

    private static List<Object> admitted(KeyGuard<Object> guard, Object... keys) {
        try (guard) {
            return guard.candidates(List.of(keys));
        }
    }

    @Test
    void readsATableThroughAUrl() {
        assertThat(admitted(
                        ready(PLAIN, LOGIN, IDS, "jdbc.confirm-timeout=1m", "jdbc.treat-as-primary=on"), 1L, 2L, 3L))
                .containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode=deny", "jdbc.data-source=shop", "jdbc.jndi-name=jdbc/shop"})
    void readsATableThroughAContainersDataSource(String line) {
        assertThat(admitted(ready(CONTAINER, "writes=sole-writer", IDS, line), 1L, 2L, 3L))
                .containsExactly(1L, 2L);
    }

    @Test
    void appliesSchemaAndFilter() {
        assertThat(admitted(ready(PLAIN, LOGIN, IDS, "jdbc.schema=archive"), 1L, 2L, 3L))
                .containsExactly(3L);
        assertThat(admitted(ready(PLAIN, LOGIN, IDS, "jdbc.where=NOT gone"), 1L, 2L, 3L))
                .containsExactly(1L);
    }

    @Test
    void readsACompositeKeyIntoARecord() {
        var guard = ready(PLAIN, LOGIN, IDS, "jdbc.column=tenant, id", "jdbc.key-type=" + TenantKey.class.getName());

        assertThat(admitted(guard, new TenantKey(7, 1), new TenantKey(7, 2))).containsExactly(new TenantKey(7, 1));
    }

    @Test
    void ownSqlNeedsAStatedEqualityForText() {
        String sql = "jdbc.key-type=String\njdbc.scan-sql=SELECT sku FROM product\n"
                + "jdbc.contains-sql=SELECT 1 FROM product WHERE sku = LOWER(?)";

        assertThatThrownBy(() -> start(PLAIN, LOGIN, sql))
                .isInstanceOf(SettingsException.class)
                .hasMessageContainingAll("cuckoo-guard.products.jdbc", "jdbc.normalizer", "jdbc.exact-comparison");
        assertThat(admitted(ready(PLAIN, LOGIN, sql, "jdbc.normalizer=" + LowerCase.class.getName()), "a", "A", "z"))
                .containsExactly("a", "A");
        assertThat(admitted(ready(PLAIN, LOGIN, sql, "jdbc.exact-comparison=true"), "a", "A", "z"))
                .containsExactly("a");
    }

    @Test
    void aKeyClassThatTheCallerKnowsNeedsNoSetting() {
        GuardSettings settings = settings(LOGIN, "jdbc.table=product", "jdbc.column=tenant");

        assertThat(settings.source(PLAIN, Integer.class).keyType().keyClass()).isEqualTo(Integer.class);
        assertThatThrownBy(() -> settings.source(PLAIN, null)).hasMessageContaining("jdbc.key-type is missing");
    }

    @Test
    void everyBuilderMethodHasASetting() {
        assertThat(Arrays.stream(JdbcKeySourceBuilder.class.getMethods())
                        .filter(method -> method.getReturnType() == JdbcKeySourceBuilder.class)
                        .map(method ->
                                method.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT))
                        .filter(name -> !GuardSettings.names().contains("jdbc." + name)))
                .containsExactlyInAnyOrder("columns", "key-factory");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc.column=ident                   | ident
            jdbc.key-type=lng                   | the nearest is long
            jdbc.data-source=shop               | jdbc.url is set too
            jdbc.scan-sql=SELECT 1              | jdbc.scan-sql needs jdbc.contains-sql
            jdbc.confirm-timeout=0              | jdbc.confirm-timeout=0
            jdbc.url=jdbc:nosuch:password=secret | no JDBC driver
            """)
    void wrongSettingsFailAtStart(String line, String message) {
        assertThatThrownBy(() -> start(PLAIN, LOGIN, IDS, line))
                .isInstanceOf(SettingsException.class)
                .hasMessageContainingAll("cuckoo-guard.products.jdbc", message)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc.data-source=other | no container supplies a DataSource of that name
            jdbc.jndi-name=other   | is no javax.sql.DataSource
            jdbc.user=app          | applies only to cuckoo-guard.products.jdbc.url
            """)
    void aDataSourceThatCannotBeFoundIsRefused(String line, String message) {
        assertThatThrownBy(() -> start(CONTAINER, "writes=sole-writer", IDS, line))
                .hasMessageContainingAll(line, message);
    }

    @Test
    void aPlainProgramMustSayWhereTheDatabaseIs() {
        assertThatThrownBy(() -> start(PLAIN, "writes=sole-writer", IDS)).hasMessageContaining("jdbc.url is missing");
    }

    @Test
    void aDriversFailureDoesNotQuoteThePasswordInTheUrl() {
        // H2 quotes a URL with a relative path in full.
        var dataSource = new UrlDataSource(new org.h2.Driver(), "jdbc:h2:relative;PASSWORD=secret", null, null);

        assertThatThrownBy(dataSource::getConnection)
                .hasMessageContaining("PASSWORD=***")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:oracle:thin:app/secret@db.invalid:1521/shop",
                "jdbc:mysql://app:a@b/secret@db.invalid/shop",
                "jdbc:sqlserver://db.invalid;password={a;secret}",
                "jdbc:mysql://db.invalid/shop?password2=secret"
            })
    void eachDriversFormOfPasswordIsHidden(String url) {
        var quoting = new org.h2.Driver() {
            @Override
            public Connection connect(String given, Properties login) throws SQLException {
                throw new SQLException("Cannot parse " + given);
            }
        };

        assertThatThrownBy(new UrlDataSource(quoting, url, null, null)::getConnection)
                .hasMessageContaining("db.invalid")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aUrlUnderAnotherSettingIsNotQuoted() {
        assertThatThrownBy(() ->
                        start(CONTAINER, "writes=sole-writer", IDS, "jdbc.data-source=" + URL + ";PASSWORD=secret"))
                .hasMessageContaining("jdbc.data-source: no container supplies")
                .hasMessageNotContaining("secret");
    }

    @Test
    void withoutTheJdbcModuleTheMessageNamesIt() throws Exception {
        URL[] jars = {locationOf(GuardSettings.class), locationOf(KeyGuard.class)};
        try (var loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            Class<?> type = loader.loadClass(GuardSettings.class.getName());
            Object settings = type.getMethod("parse", String.class, Map.class)
                    .invoke(null, "products", Map.of("jdbc.table", "t", "jdbc.column", "id"));
            var check = type.getMethod("checkComplete", loader.loadClass(Resources.class.getName()));

            assertThatThrownBy(() -> check.invoke(settings, (Object) null))
                    .cause()
                    .hasMessageContaining("add io.github.cuckooguard:cuckoo-guard-jdbc");
        }
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
