package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.eventually;
import static io.github.cuckooguard.jdbc.Guards.ready;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyGuard;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A running guard, with writes, deletes, audits and migrations on a real table. */
@Timeout(180)
class WritesTest {
    static Stream<Arguments> changedByTheDatabase() {
        String other = "zz";
        return Stream.of(
                Arguments.of(Db.POSTGRES, "varchar(3)", "abc  ", "abc", other),
                Arguments.of(
                        Db.POSTGRES, "numeric(5,1)", new BigDecimal("1.26"), new BigDecimal("1.3"), BigDecimal.TEN),
                Arguments.of(Db.H2, "binary(3)", new byte[] {1}, new byte[] {1, 0, 0}, new byte[] {2, 2, 2}),
                Arguments.of(Db.MARIADB, "char(5) collate utf8mb4_nopad_bin", "abc ", "abc", other),
                Arguments.of(Db.MARIADB, "varchar(5)", "josé-maria", "JOSE-", other),
                Arguments.of(Db.MARIADB, "varchar(5) charset latin1", "a中", "a?", other),
                Arguments.of(Db.MYSQL_DRIVER, "varbinary(2)", new byte[] {1, 2, 3}, new byte[] {1, 2}, new byte[] {2}));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("changedByTheDatabase")
    @SuppressWarnings("unchecked")
    <K> void aRowStoredInAnotherFormOutlivesAWrongDeleteHint(Db db, String type, K written, K stored, K neverStored)
            throws Exception {
        String table = db.table("k " + type);
        try (var guard = ready(JdbcKeySource.of(db.shared(), table, "k", (Class<K>) written.getClass()))) {
            assertThat(guard.mightExist(stored)).isFalse();
            insert(db, table, guard, written);
            assertThat(db.finds(table, stored)).isTrue();
            assertThat(guard.mightExist(stored)).isTrue();

            // Hints are confirmed in order, so the second shows that the first has been.
            guard.deleted(written);
            guard.beginWrite(neverStored).rolledBack();
            eventually("the hints are confirmed", () -> !guard.mightExist(neverStored));
            assertThat(guard.mightExist(stored)).isTrue();
        }
    }

    private static <K> void insert(Db db, String table, KeyGuard<K> guard, K key) throws Exception {
        try (var write = guard.beginWrite(key);
                Connection connection = db.shared().getConnection();
                var insert = connection.prepareStatement(
                        (db.isMariaDb() ? "insert ignore into " : "insert into ") + table + " values (?)")) {
            insert.setObject(1, key);
            insert.execute();
            write.committed();
        }
    }

    @ParameterizedTest
    @EnumSource
    void nonAsciiRowsAndWritesLeaveTheGuardOn(Db db) throws Exception {
        String table = db.table("k " + db.caseInsensitiveText(), "('alice')", "('José')", "('中文')");
        try (var guard = ready(JdbcKeySource.of(db.shared(), table, "k", String.class))) {
            for (String key : List.of("Zoë", "straße", "Иван", "😀")) {
                insert(db, table, guard, key);
                assertThat(guard.status().state()).isEqualTo(GuardState.DENYING);
            }
            assertThat(guard.candidates(List.of("ALICE", "bob", "josé", "zoë", "Müller", "中文", "日本", "😀")))
                    .containsExactly("ALICE", "josé", "zoë", "中文", "😀");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDeletedKeyIsDeniedAndAnotherSpellingOfALiveOneIsNot(Db db) throws Exception {
        String table = db.table("k " + db.caseInsensitiveText(), "('alice')", "('bob')");
        try (var guard = ready(JdbcKeySource.of(db.shared(), table, "k", String.class))) {
            db.execute("delete from " + table + " where k = 'bob'");
            guard.deleted("ALICE");
            guard.deleted("bob");
            eventually("bob is denied", () -> !guard.mightExist("bob"));
            assertThat(guard.mightExist("ALICE")).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionSpansRebuilds(Db db) throws Exception {
        String table = db.ids(10);
        try (var guard = ready(JdbcKeySource.of(db.shared(), table, "id", Long.class));
                Connection connection = db.connect()) {
            connection.setAutoCommit(false);
            var write = guard.beginWrite(11L);
            Db.execute(connection, "insert into " + table + " values (11)");
            guard.rebuild().get();
            guard.rebuild().get();
            connection.commit();
            write.committed();
            assertThat(guard.candidates(List.of(10L, 11L, 12L))).containsExactly(10L, 11L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBatchCostsNoMoreStatementsThanOneKey(Db db) throws Exception {
        var statements = new AtomicInteger();
        var source = JdbcKeySource.of(Fakes.countingStatements(db.shared(), statements), db.ids(40), "id", Long.class);
        source.verify();
        statements.set(0);
        assertThat(source.contains(1L)).isTrue();
        int forOne = statements.getAndSet(0);

        List<Long> keys = LongStream.range(0, source.batchSize())
                .map(n -> n * 7 % 90)
                .boxed()
                .toList();
        boolean[] found = source.containsEach(keys);
        assertThat(statements).hasValue(forOne);
        for (int i = 0; i < keys.size(); i++) {
            assertThat(found[i]).isEqualTo(keys.get(i) >= 1 && keys.get(i) <= 40);
        }
    }

    @Test
    void aConfirmThatFailsIsNoAnswer() throws Exception {
        String table = Db.H2.ids(1);
        var source = JdbcKeySource.of(Db.H2.shared(), table, "id", Long.class);
        Db.H2.execute("drop table " + table);
        assertThatThrownBy(() -> source.contains(1L)).isInstanceOf(SQLException.class);
    }

    @Test
    void keysThatCannotBeAskedAboutDoNotAlarmTheAudit() throws Exception {
        String table = Db.POSTGRES.table("k varchar(5)", "('alice')");
        List<String> odd = List.of("a\0b", "alice-and-more", "\uD800");
        var normalized = JdbcKeySource.builder(Db.POSTGRES.shared(), String.class)
                .table(table)
                .columns("k")
                .normalizer(key -> key.toLowerCase(Locale.ROOT));
        try (var guard = Guards.builder(JdbcKeySource.of(Db.POSTGRES.shared(), table, "k", String.class))
                        .audit(true)
                        .build();
                var unconfirmable =
                        Guards.builder(normalized.build()).audit(true).build()) {
            assertThat(guard.awaitReady(Guards.PATIENCE) && unconfirmable.awaitReady(Guards.PATIENCE))
                    .isTrue();
            eventually("two audits run", () -> {
                assertThat(guard.candidates(odd)).isEmpty();
                assertThat(guard.mightExist("bob") || unconfirmable.mightExist("bob"))
                        .isFalse();
                return guard.stats().audits() >= 2;
            });
            assertThat(guard.stats().wrongDenials() + unconfirmable.stats().wrongDenials())
                    .isZero();
        }
    }

    @Test
    void aWidenedColumnStaysGuarded() throws Exception {
        String table = Db.MARIADB.table("k varchar(5)", "('alice')");
        try (var guard = ready(JdbcKeySource.of(Db.MARIADB.shared(), table, "k", String.class))) {
            Db.MARIADB.execute("alter table " + table + " modify k varchar(50)");
            var write = guard.beginWrite("bartholomew");
            guard.rebuild().get();
            Db.MARIADB.execute("insert into " + table + " values ('bartholomew')");
            write.committed();
            assertThat(guard.candidates(List.of("ALICE", "BARTHOLOMEW", "carol")))
                    .containsExactly("ALICE", "BARTHOLOMEW");
        }
    }

    @Test
    void aColumnWhoseEqualityChangedAdmitsEverything() throws Exception {
        String table = Db.MARIADB.table("k varchar(9) collate utf8mb4_bin", "('alice')");
        try (var guard = ready(JdbcKeySource.of(Db.MARIADB.shared(), table, "k", String.class))) {
            assertThat(guard.mightExist("ALICE")).isFalse();
            Db.MARIADB.execute("alter table " + table + " modify k varchar(9) collate utf8mb4_general_ci");
            assertThatThrownBy(() -> guard.rebuild().get()).hasMessageContaining("now compares differently");
            assertThat(guard.mightExist("ALICE")).isTrue();
        }
    }
}
