package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.ready;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlite.Collation;

/** What is refused at start-up, and the ways forward that the messages name. */
class RefusalTest {
    private static <K> JdbcKeySourceBuilder<K> column(DataSource dataSource, String table, Class<K> keyClass) {
        return JdbcKeySource.builder(dataSource, keyClass)
                .table(table)
                .columns("k")
                .startupTimeout(Guards.PATIENCE);
    }

    private static void assertRefused(JdbcKeySourceBuilder<?> builder, String... words) {
        assertThatThrownBy(builder::build)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRES | inet                                 | (inet)
            POSTGRES | name                                 | (name)
            POSTGRES | timestamptz                          | (timestamp with time zone)
            POSTGRES | float8                               | (double precision)
            MARIADB  | enum('a', 'b')                       | (enum
            MARIADB  | year                                 | (year
            MARIADB  | varchar(9) collate utf8mb4_danish_ci | utf8mb4_danish_ci is not supported
            MARIADB  | varchar(9) collate utf8mb4_czech_ci  | utf8mb4_czech_ci is not supported
            H2       | date                                 | (DATE)
            H2       | decfloat                             | (DECFLOAT)
            SQLITE   | string                               | (string)
            SQLITE   | ""                                   | no declared type
            """)
    void aColumnOfUnknownEquality(Db db, String type, String reason) throws Exception {
        String table = db.table("k " + type);
        assertThatThrownBy(column(db.shared(), table, String.class)::build)
                .isInstanceOf(RefusedKeyException.class)
                .message()
                .containsIgnoringCase(table + ".k")
                .contains(reason, "normalizer", "exactComparison()");
    }

    @ParameterizedTest
    @EnumSource
    void aKeyClassThatTheDatabaseWouldConvert(Db db) throws Exception {
        assertRefused(column(db.shared(), db.table("k bigint"), String.class), "Use Long keys");
        assertRefused(column(db.shared(), db.table("k varchar(9)"), Long.class), "Use String keys");
        assertRefused(column(db.shared(), db.table("id bigint"), Long.class), "has no column k", "choose one of");
    }

    @Test
    void aNondeterministicCollationUntilANormalizerIsGiven() throws Exception {
        Db.POSTGRES.execute("create collation numbers (provider = icu, locale = 'en-u-kn', deterministic = false)");
        String table = Db.POSTGRES.table("k text collate numbers", "('a7')");
        assertThat(Db.POSTGRES.finds(table, "a007")).isTrue();
        var builder = column(Db.POSTGRES.shared(), table, String.class);
        assertRefused(builder, "numbers is nondeterministic");

        var source = builder.normalizer(key -> key.matches("[ -~]*") ? key.replace("0", "") : null)
                .build();
        try (var guard = ready(source)) {
            assertThat(guard.candidates(List.of("a007", "a8", "é"))).containsExactly("a007", "é");
        }
    }

    @Test
    void aCollationOfAWholeH2Database() throws Exception {
        try (var pool = Db.pool("jdbc:h2:mem:" + Db.newName(), 2)) {
            Db.execute(pool, "set collation english strength primary", "create table t (k varchar(9))");
            assertRefused(column(pool, "t", String.class), "collation ENGLISH");
        }
    }

    @Test
    void aCollationThatTheApplicationGaveSqlite() throws Exception {
        try (var connection = Db.SQLITE.connect()) {
            Collation.create(connection, "digitless", new Collation() {
                @Override
                protected int xCompare(String a, String b) {
                    return a.replaceAll("\\d", "").compareTo(b.replaceAll("\\d", ""));
                }
            });
            String table = Db.newName();
            Db.execute(connection, "create table " + table + " (k text collate digitless)");
            assertRefused(column(Fakes.carelessPool(connection), table, String.class), "collation digitless");
            Db.execute(connection, "drop table " + table);
        }
    }

    @Test
    void anUnknownDatabaseUntilComparisonIsStatedExact() throws Exception {
        try (var pool = Db.pool("jdbc:hsqldb:mem:keys;shutdown=true", 2)) {
            Db.execute(pool, "create table t (k bigint)", "insert into t values (7)");
            assertRefused(column(pool, "t", Long.class), "HSQL Database Engine", "exactComparison()");
            var source = column(pool, "t", Long.class).exactComparison().build();
            try (var guard = ready(source)) {
                assertThat(guard.candidates(List.of(7L, 8L))).containsExactly(7L);
            }
            assertThat(source.containsEach(List.of(7L, 8L))).containsExactly(true, false);
        }
    }

    @Test
    void uuidsAsBytesUntilTheirOrderIsStated() throws Exception {
        UUID id = UUID.fromString("00010203-0405-4607-8809-0a0b0c0d0e0f");
        String table = Db.MARIADB.table("k binary(16)", "(x'" + id.toString().replace("-", "") + "')");
        var builder = column(Db.MARIADB.shared(), table, UUID.class);
        assertRefused(builder, "order of the bytes");
        var source = builder.exactComparison().build();
        assertThat(Guards.scanned(source)).containsExactly(id);
        assertThat(source.containsEach(List.of(id, new UUID(1, 2)))).containsExactly(true, false);
    }

    @Test
    void aStatementOfExactnessDoesNotOverrideWhatIsKnown() throws Exception {
        String table = Db.MARIADB.table("k varchar(9)", "('alice')");
        try (var guard = ready(column(Db.MARIADB.shared(), table, String.class)
                .exactComparison()
                .build())) {
            assertThat(guard.candidates(List.of("ALICE", "bob"))).containsExactly("ALICE");
        }
    }

    @ParameterizedTest
    @EnumSource
    void mistakesInTheUsersSql(Db db) throws Exception {
        String table = db.table("k bigint, name varchar(9)");
        DataSource pool = db.shared();
        String check = "select 1 from " + table + " where k = ?";
        assertRefused(column(pool, table, Long.class).where("gone is null"), "where(gone is null) is not valid");
        assertRefused(column(pool, table, Long.class).where("k > > 1"), "where(k > > 1) is not valid");
        assertRefused(column(pool, table, Long.class).containsSql(check + " or k = ?"), "has 2 parameters");
        assertRefused(
                column(pool, table, Long.class).containsSql(check + " and gone is null"),
                "containsSql(",
                "is not valid");
        assertRefused(
                column(pool, table, Long.class).containsSql(check).scanSql("select * from " + table),
                "returns 2 columns");
        var names = JdbcKeySource.builder(pool, String.class)
                .table(table)
                .columns("name")
                .startupTimeout(Guards.PATIENCE);
        assertRefused(
                names.containsSql("select 1 from " + table + " where lower(name) = ?"), "how containsSql compares");
    }

    @Test
    void settingsThatCannotWork() throws Exception {
        DataSource pool = Db.H2.shared();
        assertRefused(JdbcKeySource.builder(pool, Long.class), "give table and columns");
        assertRefused(column(pool, "t", Double.class), "java.lang.Double is not supported");
        assertRefused(column(pool, "t", Long.class).columns("other"), "needs 1");
        assertRefused(column(pool, "t", Long.class).scanSql("select 1"), "scanSql needs containsSql");
        assertRefused(column(pool, "t", Long.class).normalizer(String::strip), "applies to String keys");
        assertRefused(
                column(pool, "t", String.class).exactComparison().normalizer(key -> key.toLowerCase(Locale.ROOT)),
                "contradict");
        var builder = column(pool, "t", Long.class);
        assertThatThrownBy(() -> builder.containsSql("SELECT COUNT(*) FROM t WHERE k = ?"))
                .hasMessageContaining("a row for every key");
        assertRefused(builder.containsSql("select 1 from t where k = :k and note <> '?' -- why?"), "has 0 parameters");
        assertThatThrownBy(() -> builder.confirmTimeout(Duration.ZERO)).hasMessageContaining("confirmTimeout is PT0S");
        assertThatThrownBy(() -> builder.where(" ")).hasMessageContaining("where is empty");
    }
}
