package io.github.cuckooguard.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.sql.Connection;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Fixes format 1. {@code format-1.sql} is a dump of a database in which release 0.1.0 installed its log, and is never
 * edited: every later release must still follow it. A change that fails these tests needs a new format number.
 */
class FormatTest extends OnShop {
    private static final String WRITES = "insert into product values (7); update product set name = 'x' where id = 7;"
            + " update product set id = 8 where id = 7; delete from product where id = 8";
    private static final String LAYOUT = """
            select concat_ws(' ', relname, relpersistence, obj_description(c.oid, 'pg_class'), (
                select string_agg(attname || ' ' || format_type(atttypid, atttypmod), ', ' order by attnum)
                from pg_attribute where attrelid = c.oid and attnum > 0))
            from pg_class c where relnamespace = 'public'::regnamespace and relname like '%keylog%'
            union all
            select concat_ws(' ', proname, prosecdef, pg_get_function_arguments(oid), pg_get_function_result(oid))
            from pg_proc where pronamespace = 'public'::regnamespace
            union all
            select concat_ws(' ', pg_get_triggerdef(oid), tgenabled) from pg_trigger
            order by 1""";

    private DataSource newDatabase(String script) throws Exception {
        DataSource database = shop.server.dataSource(shop.server.createDatabase(), "postgres");
        try (Connection connection = database.getConnection()) {
            Shop.run(connection, script);
        }
        return database;
    }

    private DataSource restoreFormat1() throws Exception {
        try (InputStream dump = FormatTest.class.getResourceAsStream("format-1.sql")) {
            return newDatabase(new String(dump.readAllBytes(), UTF_8));
        }
    }

    @Test
    void followsAndRemovesALogOfFormat1() throws Exception {
        // The dump's transaction ids lie in this server's future.
        DataSource database = restoreFormat1();
        Connection connection = shop.closing(database.getConnection());
        Tail<Long> tail = shop.tail(database);
        assertThat(Shop.list(connection, "select x from product_id_keylog")).containsExactly("0");
        Shop.run(connection, WRITES);
        assertThat(tail.catchUp()).containsExactly(7L, 7L, 8L);
        assertThat(tail.deleted).containsExactly(7L, 8L);

        Shop.run(connection, PostgresKeyLog.uninstallSql("product", "id"));
        assertThat(Shop.list(connection, LAYOUT)).isEmpty();
        assertThat(Shop.list(connection, "select id from product order by 1")).containsExactly("1", "2", "3");
    }

    @Test
    void theScriptStoresFormat1() throws Exception {
        Connection frozen = shop.closing(restoreFormat1().getConnection());
        Connection fresh = shop.closing(newDatabase(Shop.PRODUCT + ";" + PostgresKeyLog.installSql("product", "id"))
                .getConnection());
        assertThat(Shop.list(fresh, LAYOUT)).hasSize(9).isEqualTo(Shop.list(frozen, LAYOUT));
        for (Connection connection : List.of(frozen, fresh)) {
            Shop.run(connection, "begin", WRITES);
            assertThat(
                            Shop.list(
                                    connection,
                                    "select (n, deleted, key) from product_id_keylog where x = pg_current_xact_id() order by n"))
                    .containsExactly("(1,f,{7})", "(2,f,{7})", "(3,t,{7})", "(4,f,{8})", "(5,t,{8})");
            Shop.run(connection, "commit");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "product, id, product_id_keylog",
        "shop.\"Product\", ID, product_id_keylog",
        "line, order_id|item, line_order_id_item_keylog",
        "\"Order Lines\", größe, order_lines_gr__e_89a52658_keylog",
        "a_table_with_a_name_that_is_far_too_long_to_fit, external_id, a_table_with_a_name_that_is_far_too_long__f019827a_keylog"
    })
    void theLogsNameIsFixed(String table, String columns, String log) {
        assertThat(new LogName(table, List.of(columns.split("\\|"))).log()).isEqualTo(log);
    }

    @Test
    void anUnknownFormatIsRefusedAndLeftAlone() throws Exception {
        Tail<Long> running = shop.withLoggedProducts().tail();
        shop.run("comment on table product_id_keylog is 'Cuckoo Guard key log, format 2; who knows what follows'");
        running.assertGap("was altered");
        assertThatThrownBy(shop::tail)
                .hasMessage("The key log product_id_keylog has format 2, and this release reads only format 1."
                        + " Upgrade cuckoo-guard-postgres.");
        for (String script :
                List.of(PostgresKeyLog.installSql("product", "id"), PostgresKeyLog.uninstallSql("product", "id"))) {
            assertThatThrownBy(() -> shop.run(script))
                    .hasMessageContaining("product_id_keylog has format 2, and this script knows only format 1");
        }
        shop.run("insert into product values (1)");
        assertThat(shop.list("select key from product_id_keylog where x <> '0'"))
                .containsExactly("{1}");
    }
}
