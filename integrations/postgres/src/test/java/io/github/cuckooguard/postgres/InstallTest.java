package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.DirectoryResourceAccessor;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts: names, rights, repetition, removal, and the tools that run them. */
class InstallTest extends OnShop {
    private static final String INSTALL = PostgresKeyLog.installSql("product", "id");
    private static final String UNINSTALL = PostgresKeyLog.uninstallSql("product", "id");

    private List<String> objects() throws SQLException {
        return shop.list("select relname from pg_class where relnamespace = current_schema()::regnamespace"
                + " union all select proname from pg_proc where pronamespace = current_schema()::regnamespace"
                + " union all select tgname from pg_trigger where tgrelid = to_regclass('product') order by 1");
    }

    private void assertDelivers(Tail<Long> tail) throws Exception {
        shop.run("insert into product values (7)");
        assertThat(tail.catchUp()).containsExactly(7L);
    }

    @Test
    void canBeRepeatedAndUninstalledWithoutATrace() throws Exception {
        shop.run(Shop.PRODUCT);
        List<String> before = objects();
        shop.run(UNINSTALL, INSTALL);
        List<String> installed = objects();
        shop.run(INSTALL);
        assertThat(objects()).isEqualTo(installed);
        Tail<Long> tail = shop.tail();
        assertDelivers(tail);

        shop.run(UNINSTALL, UNINSTALL, "insert into product values (8)");
        assertThat(objects()).isEqualTo(before);
        tail.assertGap("product_id_keylog");
    }

    @Test
    void uninstallsAfterTheTableIsGone() throws Exception {
        shop.withLoggedProducts().run("drop table product", UNINSTALL);
        assertThat(objects()).isEmpty();
    }

    @Test
    void leavesAnotherTableOfTheLogsNameAlone() throws Exception {
        shop.run(Shop.PRODUCT, "create table product_id_keylog as select 1 as precious");
        assertThatThrownBy(() -> shop.run(INSTALL)).hasMessageContaining("lacks the comment");
        assertThatThrownBy(() -> shop.run(UNINSTALL)).hasMessageContaining("lacks the comment");
        assertThatThrownBy(shop::tail).hasMessageContaining("lacks the comment");
        assertThat(shop.list("select precious from product_id_keylog")).containsExactly("1");
    }

    @Test
    void neverMistakesTheLogOfOtherColumnsForItsOwn() throws Exception {
        shop.run("create table product (id bigint, \"ID\" bigint)", PostgresKeyLog.installSql("product", "\"ID\""));
        assertThatThrownBy(shop::tail).hasMessageContaining("is not the log of product (id)");
        assertThatThrownBy(() -> shop.run(INSTALL)).hasMessageContaining("is taken");
    }

    @Test
    void namesWhatIsWrong() throws Exception {
        assertThatThrownBy(() -> shop.run(INSTALL)).hasMessageContaining("there is no table \"product\"");
        assertThatThrownBy(shop::tail).hasMessageContaining("There is no table product");
        shop.run(Shop.PRODUCT, "create view recent as table product", "create table \"Product\" (id int)");
        assertThatThrownBy(shop::tail).hasMessageContaining("There is no key log for product (id)");
        assertThatThrownBy(() -> shop.run(PostgresKeyLog.installSql("product", "sku")))
                .hasMessageContaining("\"sku\" is not one stored column of product. Choose from: id, name, deleted_at");
        assertThatThrownBy(() -> shop.run(PostgresKeyLog.installSql("recent", "id")))
                .hasMessageContaining("recent is not an ordinary table");
        assertThatThrownBy(() -> shop.run(PostgresKeyLog.installSql("Product", "id")))
                .hasMessageContaining("Put its exact name in double quotes");
        assertThatIllegalArgumentException().isThrownBy(() -> PostgresKeyLog.installSql("product"));
        assertThatIllegalArgumentException().isThrownBy(() -> PostgresKeyLog.installSql(" ", "id"));
    }

    @Test
    void everySpellingOfANameMeansOneLog() throws Exception {
        shop.run(Shop.PRODUCT, PostgresKeyLog.installSql(" " + shop.schema + ".PRODUCT ", "Id"));
        assertDelivers(shop.tail(PostgresKeyLog.feed(shop.dataSource(), "\"product\"", "`id`", Long.class)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "order",
                "Order Lines",
                "1st",
                "it's \"odd\"; -- \\ ? {x} %s %1$s @log@\n",
                "$cuckoo_guard$ $body$ ${x}",
                "größe.商品",
                "a_name_that_takes_up_all_of_the_sixty_three_bytes_of_a_name_xyz"
            })
    void anyNameIsJustAName(String name) throws Exception {
        String quoted = '"' + name.replace("\"", "\"\"") + '"';
        shop.run("create table " + quoted + " (" + quoted + " bigint)");
        List<String> before = objects();
        shop.run(PostgresKeyLog.installSql(quoted, List.of(quoted), List.of(quoted)));
        Tail<Long> tail = shop.tail(PostgresKeyLog.feed(shop.dataSource(), quoted, quoted, Long.class));
        shop.run("insert into " + quoted + " values (1)", "update " + quoted + " set " + quoted + " = 2");
        assertThat(tail.catchUp()).containsExactly(1L, 2L);
        shop.run(PostgresKeyLog.uninstallSql(quoted, quoted));
        assertThat(objects()).isEqualTo(before);
    }

    @Test
    void anOwnerInstallsAWriterOnlyInsertsAndAReaderNeedsAGrant() throws Exception {
        String owner = shop.role("owner");
        String writer = shop.role("writer");
        String reader = shop.role("reader");
        shop.run("grant create on schema " + shop.schema + " to " + owner);
        Connection asOwner = shop.closing(shop.as(owner).getConnection());
        Shop.run(asOwner, Shop.PRODUCT, "grant insert on product to " + writer, "grant select on product to " + reader);
        Shop.run(asOwner, "alter default privileges grant all on tables to public", INSTALL);

        String grant = "grant select on product_id_keylog to " + reader;
        assertThatThrownBy(() -> shop.tail(shop.as(reader))).hasMessageContaining("Run: " + grant);
        Shop.run(asOwner, grant, INSTALL);
        Tail<Long> tail = shop.tail(shop.as(reader));
        Connection asWriter = shop.closing(shop.as(writer).getConnection());
        Shop.run(asWriter, "insert into product select generate_series(1, 500)");
        assertThat(tail.catchUp()).hasSize(500);

        for (String sql : List.of(
                "select * from product_id_keylog",
                "select product_id_keylog_read('product', '1:1:', null, null, 10)",
                "delete from product_id_keylog_state",
                "select product_id_keylog_write()")) {
            assertThatThrownBy(() -> Shop.run(asWriter, sql)).hasMessageContaining("permission denied");
        }
    }

    @Test
    void aSuperusersInstallRunsAsTheTablesOwner() throws Exception {
        String owner = shop.role("owner");
        shop.run(Shop.PRODUCT, "alter table product owner to " + owner, INSTALL);
        assertThat(shop.list(
                        "select proowner::regrole from pg_proc where pronamespace = current_schema()::regnamespace"))
                .containsOnly(owner);
        assertDelivers(shop.tail(shop.as(owner)));
    }

    @Test
    void aWritersSearchPathAndTemporaryTablesChangeNothing() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run(
                "create temporary table product_id_keylog (like product_id_keylog)",
                "create function pg_current_xact_id() returns xid8 language sql as 'select ''3''::xid8'",
                "set search_path = " + shop.schema + ", pg_catalog");
        assertDelivers(tail);
    }

    @Test
    void flywayRunsItAsAMigration(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("V1__product.sql"), Shop.PRODUCT);
        Files.writeString(folder.resolve("V2__key_log.sql"), INSTALL + "grant select on product_id_keylog to public;");
        Flyway.configure()
                .dataSource(shop.dataSource())
                .locations("filesystem:" + folder)
                .load()
                .migrate();
        assertDelivers(shop.tail());
    }

    @Test
    void liquibaseRunsItAsAChangeSet(@TempDir Path folder) throws Exception {
        shop.run(Shop.PRODUCT);
        Files.writeString(
                folder.resolve("log.sql"),
                "--liquibase formatted sql\n--changeset shop:key-log splitStatements:false\n" + INSTALL);
        System.setProperty("liquibase.analytics.enabled", "false");
        try (var liquibase =
                new Liquibase("log.sql", new DirectoryResourceAccessor(folder), new JdbcConnection(shop.connect()))) {
            liquibase.update();
        }
        assertDelivers(shop.tail());
    }
}
