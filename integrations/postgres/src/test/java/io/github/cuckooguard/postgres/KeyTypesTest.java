package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A logged key is the key that a lookup uses. */
class KeyTypesTest extends OnShop {
    private record Line(long order, String item) {}

    static Stream<Arguments> keys() {
        var uuid = UUID.fromString("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11");
        return Stream.of(
                arguments("bigint", "-9223372036854775808", Long.MIN_VALUE),
                arguments("int", "7", 7),
                arguments("smallint", "7", (short) 7),
                arguments("numeric(5, 2)", "7", 7L),
                arguments("numeric(5, 1)", "1.26", new BigDecimal("1.30")),
                arguments("numeric", "1e30", BigInteger.TEN.pow(30)),
                arguments("information_schema.cardinal_number", "7", 7),
                arguments("text", "''", ""),
                arguments("text", "'NULL'", "NULL"),
                arguments("text", "E' a,\"{b}\\\\\\n''ß😀 '", " a,\"{b}\\\n'ß😀 "),
                arguments("varchar(3)", "'abc  '", "abc"),
                arguments("char(5)", "'abc'", "abc  "),
                arguments("public.citext", "'Alice'", "ALICE"),
                arguments("uuid", "upper('" + uuid + "')::uuid", uuid),
                arguments("text", "'" + uuid + "'", uuid),
                arguments("bytea", "'\\x00ff5c61'", new byte[] {0, -1, '\\', 'a'}));
    }

    @ParameterizedTest
    @MethodSource("keys")
    @SuppressWarnings("unchecked")
    <K> void aKeyIsDeniedUntilItsRowCommits(String type, String value, K key) throws Exception {
        shop.run("create extension if not exists citext schema public", "create table t (k " + type + ")");
        shop.run(PostgresKeyLog.installSql("t", "k"));
        var keyClass = (Class<K>) key.getClass();
        KeyGuard<K> guard = shop.closing(KeyGuard.builder(JdbcKeySource.of(shop.dataSource(), "t", "k", keyClass))
                .following(PostgresKeyLog.feed(shop.dataSource(), "t", "k", keyClass))
                .settlingTime(Duration.ZERO)
                .feedTimeout(Shop.PATIENCE)
                .audit(false)
                .build());
        Shop.await("the key is denied", () -> !guard.mightExist(key));
        shop.run("set bytea_output = escape", "insert into t values (null), (" + value + ")");
        assertThat(guard.mightExist(key)).isTrue();
        assertThat(guard.status().state().standsAside()).isFalse();
        assertThat(guard.stats().generation()).isOne();
    }

    @Test
    void aValueThatNoKeyCanEqualIsSkipped() throws Exception {
        shop.run("create table t (k numeric)", PostgresKeyLog.installSql("t", "k"));
        Tail<Integer> tail = shop.tail(PostgresKeyLog.feed(shop.dataSource(), "t", "k", Integer.class));
        shop.run("insert into t values (1.5), (1e10), ('NaN'), (null), (2.0)");
        assertThat(tail.catchUp()).containsExactly(2);
    }

    @Test
    void aKeyOfSeveralColumnsIsARecordOrComesFromAParser() throws Exception {
        List<String> columns = List.of("order_id", "item");
        shop.run(
                "create table line (item text, order_id bigint)",
                PostgresKeyLog.installSql("line", "order_id", "item"));
        Tail<Line> records = shop.tail(PostgresKeyLog.feed(shop.dataSource(), "line", columns, Line.class));
        Tail<String> parsed = shop.tail(PostgresKeyLog.feed(shop.dataSource(), "line", columns, List::toString));
        shop.run("insert into line values ('a', 1), (null, 2), ('c', null)");
        assertThat(records.catchUp()).containsExactly(new Line(1, "a"), new Line(2, null));
        assertThat(parsed.catchUp()).containsExactly("[1, a]", "[2, null]", "[null, c]");
    }

    @Test
    void aValueThatCannotBeReadIsAGapThatDoesNotShowIt() throws Exception {
        shop.run("create table t (k text)", PostgresKeyLog.installSql("t", "k"));
        Tail<UUID> tail = shop.tail(PostgresKeyLog.feed(shop.dataSource(), "t", "k", UUID.class));
        shop.run("insert into t values ('secret')");
        assertThatThrownBy(tail::catchUp)
                .hasMessageContaining("not a valid key")
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @Test
    void refusesKeysWhoseTextItCannotTrust() throws Exception {
        shop.run("create table t (k date)", PostgresKeyLog.installSql("t", "k"));
        assertThatThrownBy(() -> shop.tail(PostgresKeyLog.feed(shop.dataSource(), "t", "k", String.class)))
                .hasMessageContaining("Column k has the type date");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PostgresKeyLog.feed(shop.dataSource(), "t", "k", LocalDate.class))
                .withMessageContaining("java.time.LocalDate is not supported");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PostgresKeyLog.feed(shop.dataSource(), "t", "k", Line.class))
                .withMessageContaining("needs 2 column(s), not 1");
    }
}
