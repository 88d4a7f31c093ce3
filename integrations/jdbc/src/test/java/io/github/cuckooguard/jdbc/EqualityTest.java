package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.ready;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The database is the oracle: whatever {@code WHERE k = ?} finds must be admitted and confirmed. */
class EqualityTest {
    private static final long SEED = Long.getLong("seed", 20);
    private static final int KEYS = 100;

    static Stream<Arguments> columns() {
        var all = new ArrayList<Arguments>();
        for (Db db : Db.values()) {
            add(all, db, Long.class, "bigint", "integer", "numeric(30)", "numeric(24,2)");
            add(all, db, Integer.class, "bigint");
            add(all, db, Short.class, "smallint");
            add(all, db, BigDecimal.class, "numeric(10,1)", "numeric", "bigint");
            add(all, db, BigInteger.class, "numeric(30)");
            add(all, db, String.class, "varchar(12)", "char(12)", "text");
            add(all, db, UUID.class, "char(36)");
        }
        add(all, Db.POSTGRES, String.class, "citext", "varchar(12) collate \"en-x-icu\"");
        add(all, Db.POSTGRES, byte[].class, "bytea");
        add(all, Db.H2, String.class, "varchar_ignorecase(12)");
        add(all, Db.H2, byte[].class, "binary(4)", "varbinary(4)");
        add(all, Db.SQLITE, String.class, "text collate nocase", "text collate rtrim");
        add(all, Db.SQLITE, byte[].class, "blob");
        for (Db db : Db.values()) {
            if (db != Db.MYSQL_DRIVER || Db.MYSQL_URL == null) {
                add(all, db, UUID.class, "uuid");
            }
        }
        for (Db db : List.of(Db.MARIADB, Db.MYSQL_DRIVER)) {
            add(all, db, Long.class, "tinyint(1)", "mediumint", "int unsigned", "bigint unsigned", "int(9) zerofill");
            add(all, db, BigInteger.class, "bigint unsigned", "tinyint(1)");
            add(all, db, byte[].class, "binary(4)", "varbinary(4)", "blob");
            collate(all, db, "utf8mb4_bin utf8mb4_general_ci utf8mb4_unicode_ci utf8mb3_general_ci latin1_swedish_ci");
        }
        collate(
                all,
                Db.MARIADB,
                "utf8mb4_unicode_520_ci utf8mb4_uca1400_ai_ci utf8mb4_uca1400_as_cs"
                        + " utf8mb4_uca1400_nopad_as_ci utf8mb4_nopad_bin utf8mb4_general_nopad_ci utf8mb3_unicode_ci utf8mb3_bin"
                        + " utf8mb4_german2_ci utf8mb4_turkish_ci latin1_german2_ci latin1_bin ascii_general_ci");
        add(all, Db.MARIADB, String.class, "char(12) collate utf8mb4_nopad_bin");
        if (Db.MYSQL_URL != null) {
            collate(all, Db.MYSQL_DRIVER, "utf8mb4_0900_ai_ci utf8mb4_0900_as_ci utf8mb4_0900_as_cs utf8mb4_0900_bin");
        }
        collate(all, Db.MARIADB, System.getProperty("collations", "latin1_general_cs"));
        return all.stream();
    }

    private static void add(List<Arguments> all, Db db, Class<?> keyClass, String... types) {
        Stream.of(types).forEach(type -> all.add(Arguments.of(db, type, keyClass)));
    }

    private static void collate(List<Arguments> all, Db db, String collations) {
        Stream.of(collations.split(" ")).forEach(name -> add(all, db, String.class, "varchar(12) collate " + name));
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @MethodSource("columns")
    @Execution(ExecutionMode.CONCURRENT)
    <K> void agreesWithTheDatabase(Db db, String type, Class<K> keyClass) throws Exception {
        check(db.shared(), db.table("k " + type), keyClass, db != Db.POSTGRES || !type.equals("uuid"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"locale 'C.UTF-8'", "locale_provider icu icu_locale 'en'", "locale_provider icu icu_locale 'tr'"
            })
    void citextFollowsTheServersLocale(String locale) throws Exception {
        String database = Db.newName();
        Db.postgres().execute("create database " + database + " template template0 " + locale);
        try (var pool = Db.pool(Db.postgres().jdbcUrl(database) + "&stringtype=unspecified", 2)) {
            Db.execute(pool, "create extension citext", "create domain login as citext", "create table t (k login)");
            assertThat(check(pool, "t", String.class, false)).isGreaterThan(20);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"IGNORECASE=TRUE", "MODE=MySQL;DATABASE_TO_LOWER=TRUE", "MODE=PostgreSQL", "MODE=Oracle"})
    void holdsInEveryModeOfH2(String mode) throws Exception {
        try (var pool = Db.pool("jdbc:h2:mem:" + Db.newName() + ";" + mode, 2)) {
            Db.execute(pool, "create table v (k varchar(12))", "create table c (k char(12))");
            check(pool, "v", String.class, false);
            check(pool, "c", String.class, false);
        }
    }

    /** Returns how many lookups found a row that was written in another spelling. */
    private static <K> int check(DataSource dataSource, String table, Class<K> keyClass, boolean uuidAsText)
            throws Exception {
        var random = new Random(SEED);
        var written = new ArrayList<K>();
        var lookups = new ArrayList<K>();
        var found = new ArrayList<K>();
        var absent = new ArrayList<K>();
        try (Connection connection = dataSource.getConnection();
                var insert = connection.prepareStatement(insertInto(connection, keyClass) + table + " values (?)");
                var select = connection.prepareStatement("select 1 from " + table + " where k = ?")) {

            for (int n = 0; n < KEYS; n++) {
                List<K> spellings = Lookalikes.of(keyClass, n, random).stream()
                        .map(keyClass::cast)
                        .toList();
                if (succeeds(insert, spellings.get(0), uuidAsText)) {
                    written.add(spellings.get(0));
                }
                lookups.addAll(spellings);
            }
            lookups.stream().filter(key -> succeeds(select, key, uuidAsText)).forEach(found::add);
            Stream.generate(() -> keyClass.cast(Lookalikes.stranger(keyClass, random)))
                    .filter(key -> !succeeds(select, key, uuidAsText))
                    .limit(30)
                    .forEach(absent::add);
        }
        assertThat(found).isNotEmpty();

        var source = JdbcKeySource.of(dataSource, table, "k", keyClass);
        try (var guard = ready(source)) {
            assertThat(found)
                    .as("found, yet denied")
                    .filteredOn(key -> !guard.mightExist(key))
                    .isEmpty();
            assertThat(written)
                    .as("stored in another form")
                    .filteredOn(key -> !guard.mightExist(key))
                    .isEmpty();
            assertThat(guard.candidates(absent)).as("absent, yet admitted").isEmpty();
            List<K> denied = lookups.stream()
                    .filter(key -> !guard.mightExist(key))
                    .filter(key -> !(key instanceof String text) || text.matches("[ -~]{0,12}"))
                    .toList();
            assertThat(source.containsEach(denied)).as("denied, yet confirmed").doesNotContain(true);
        }
        assertThat(source.containsEach(found)).doesNotContain(false);
        assertThat(source.containsEach(written)).doesNotContain(false);
        assertThat(source.containsEach(absent)).doesNotContain(true);
        return (int) found.stream().filter(key -> !written.contains(key)).count();
    }

    /** With IGNORE, MariaDB stores as much of a key as it can. */
    private static String insertInto(Connection connection, Class<?> keyClass) throws SQLException {
        boolean lenient = connection.getMetaData().getURL().matches("jdbc:(mariadb|mysql):.*")
                && (keyClass == String.class || keyClass == byte[].class);
        return lenient ? "insert ignore into " : "insert into ";
    }

    /** Whether the statement wrote or found a row. The database may reject a key. */
    private static boolean succeeds(PreparedStatement statement, Object key, boolean uuidAsText) {
        try {
            statement.setObject(
                    1,
                    key instanceof UUID && uuidAsText
                            ? key.toString()
                            : key instanceof BigInteger whole ? new BigDecimal(whole) : key);
            if (!statement.execute()) {
                return true;
            }
            try (ResultSet row = statement.getResultSet()) {
                return row.next();
            }
        } catch (SQLException e) {
            return false;
        }
    }
}
