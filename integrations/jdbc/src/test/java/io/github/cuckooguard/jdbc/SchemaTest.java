package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.ready;
import static io.github.cuckooguard.jdbc.Guards.scanned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Names, composite keys, filters and SQL as real schemas have them. */
class SchemaTest {
    private record Account(long tenant, String login) {}

    private static List<Object> ids(Db db, String table, String column) throws Exception {
        var source = JdbcKeySource.of(db.shared(), table, column, Long.class);
        assertThat(source.containsEach(List.of(7L, 8L))).containsExactly(true, false);
        return scanned(source);
    }

    @ParameterizedTest
    @EnumSource
    void findsQualifiedMixedCaseAndReservedNames(Db db) throws Exception {
        String schema = db == Db.SQLITE ? "main" : "Shop" + Db.newName();
        if (db != Db.SQLITE) {
            db.execute("create schema \"" + schema + "\"");
        }
        Map<String, String> columns = Map.of("order", "select", "OrderLine", "LineId", "Order Lines", "línea nº");
        for (var names : columns.entrySet()) {
            String quoted = "\"" + schema + "\".\"" + names.getKey() + "\"";
            db.execute(
                    "create table " + quoted + " (\"" + names.getValue() + "\" bigint)",
                    "insert into " + quoted + " values (7), (null)");
            assertThat(ids(db, schema + "." + names.getKey(), names.getValue())).containsExactly(7L);
            assertThat(ids(db, " " + quoted + " ", "`" + names.getValue() + "`"))
                    .containsExactly(7L);
            var builder = JdbcKeySource.builder(db.shared(), Long.class)
                    .schema(schema)
                    .table(names.getKey());
            assertThat(scanned(builder.columns(names.getValue().toUpperCase(Locale.ROOT))
                            .build()))
                    .containsExactly(7L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNameThatLooksLikeSqlIsOnlyAName(Db db) throws Exception {
        String other = db.ids(1);
        String name = "x'; drop table " + other + " --%_?";
        db.execute("create table \"" + name + "\" (\"a.b\" bigint)", "insert into \"" + name + "\" values (7)");
        assertThat(ids(db, name, "a.b")).containsExactly(7L);
        assertThatThrownBy(() -> ids(db, "\"x\"\"`; drop table " + other + "\"", "id"))
                .hasMessageContaining("was not found");
        assertThat(Db.ask(db.shared(), "select count(*) from " + other)).isEqualTo("1");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "H2"})
    void aNameWithTwoMeaningsMustBeQuoted(Db db) throws Exception {
        String name = "Twin" + Db.newName();
        db.execute(
                "create table " + name + " (id bigint)",
                "create table \"" + name + "\" (id bigint)",
                "insert into \"" + name + "\" values (7)");
        assertThatThrownBy(() -> ids(db, name, "id"))
                .isInstanceOf(RefusedKeyException.class)
                .hasMessageContaining("double quotes");
        assertThat(ids(db, "\"" + name + "\"", "id")).containsExactly(7L);
    }

    @ParameterizedTest
    @EnumSource
    void aRecordIsACompositeKeyWithEachColumnsEquality(Db db) throws Exception {
        String table = db.table(
                "tenant int, login " + db.caseInsensitiveText(),
                "(1, 'alice')",
                "(2, 'bob')",
                "(3, null)",
                "(null, 'x')");
        var source = JdbcKeySource.builder(db.shared(), Account.class)
                .table(table)
                .columns("tenant", "login")
                .build();
        List<Account> keys =
                List.of(new Account(1, "ALICE"), new Account(2, "alice"), new Account(3, null), new Account(0, "x"));
        try (var guard = ready(source)) {
            assertThat(guard.candidates(keys)).containsExactly(keys.get(0), keys.get(2));
        }
        assertThat(source.containsEach(keys)).containsExactly(true, false, true, false);
    }

    @Test
    @SuppressWarnings("unchecked")
    void anyClassIsACompositeKeyGivenItsGettersAndAFactory() throws Exception {
        String table = Db.H2.table("a int, b varchar(9)", "(1, 'x')");
        var source = JdbcKeySource.builder(
                        Db.H2.shared(), (Class<Map.Entry<Integer, String>>) (Class<?>) Map.Entry.class)
                .table(table)
                .column("a", Integer.class, Map.Entry::getKey)
                .column("b", String.class, Map.Entry::getValue)
                .keyFactory(values -> Map.entry((Integer) values.get(0), (String) values.get(1)))
                .build();
        try (var guard = ready(source)) {
            assertThat(guard.candidates(List.of(Map.entry(1, "x"), Map.entry(1, "y"))))
                    .containsExactly(Map.entry(1, "x"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFilterAppliesToScansAndConfirms(Db db) throws Exception {
        String table = db.table("id bigint, gone int", "(1, null)", "(2, 1)", "(3, 0)");
        var source = JdbcKeySource.builder(db.shared(), Long.class)
                .table(table)
                .columns("id")
                .where("gone is null or gone = 0 -- live rows")
                .build();
        assertThat(scanned(source)).containsExactlyInAnyOrder(1L, 3L);
        assertThat(source.containsEach(List.of(1L, 2L, 3L, 4L))).containsExactly(true, false, true, false);
    }

    @ParameterizedTest
    @EnumSource
    void theUsersOwnSqlAndEqualityApply(Db db) throws Exception {
        String users = db.table("mail varchar(30)", "('Alice@example.org')");
        String aliases = db.table("mail varchar(30)", "('Bob@example.org')");
        String both = "select mail from " + users + " union all select mail from " + aliases;
        var source = JdbcKeySource.builder(db.shared(), String.class)
                .scanSql(both + " order by 1;\n")
                .containsSql("select 1 from (" + both + ") m where lower(mail) = lower(?);")
                .normalizer(mail -> mail.toLowerCase(Locale.ROOT))
                .build();
        List<String> keys = List.of("ALICE@example.org", "carol@example.org", "bob@example.org");
        try (var guard = ready(source)) {
            assertThat(guard.candidates(keys)).containsExactly(keys.get(0), keys.get(2));
        }
        assertThat(source.containsEach(keys)).containsExactly(true, false, true);
    }

    @Test
    void valuesOfAnotherTypeInASqliteColumnAreNotTakenForZero() throws Exception {
        String table = Db.SQLITE.table("id integer", "('abc')", "(1.5)", "(x'00')", "('007')");
        assertThat(ids(Db.SQLITE, table, "id")).containsExactly(7L);
    }

    @Test
    void textThatIsNoUuidFailsTheScanWithoutShowingIt() throws Exception {
        String table = Db.H2.table("k varchar(36)", "('" + "secret".repeat(6) + "')");
        assertThatThrownBy(() -> scanned(JdbcKeySource.of(Db.H2.shared(), table, "k", UUID.class)))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("use String keys")
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @EnumSource
    void describesAColumn(Db db) throws Exception {
        String table = db.table("id bigint, \"Name\" varchar(9), price numeric(9,2)", "(7, 'x', 1)");
        JdbcColumn name = JdbcColumn.describe(db.shared(), table, "Name");
        assertThat(name.keyClass()).isEqualTo(String.class);
        assertThat(Db.ask(db.shared(), "select " + name.quotedColumn() + " from " + name.quotedTable()))
                .isEqualTo("x");
        assertThat(JdbcColumn.describe(db.shared(), table, "id").keyClass()).isEqualTo(Long.class);
        assertThat(JdbcColumn.describe(db.shared(), table, "price").keyClass()).isEqualTo(BigDecimal.class);
    }

    @ParameterizedTest
    @CsvSource({"a.b.c", "a.", ".a", "\"a", "a\"b", "''"})
    void refusesWhatIsNoTableName(String text) {
        assertThatThrownBy(() -> SqlName.table(text)).hasMessageContaining("is not a name");
    }
}
