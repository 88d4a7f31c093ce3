package io.github.cuckooguard.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.testing.MariaDbServer;
import io.github.cuckooguard.testing.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** The databases under test. Each server is started once, and stops with the JVM. */
enum Db {
    POSTGRES,
    MARIADB,
    /** MySQL's driver: against MariaDB, or against the scratch database that {@code -Dmysql.url} names. */
    MYSQL_DRIVER,
    H2,
    SQLITE;

    static final String MYSQL_URL = System.getProperty("mysql.url");

    private static final Map<Db, HikariDataSource> POOLS = new ConcurrentHashMap<>();
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static PostgresServer postgres;
    private static MariaDbServer mariaDb;
    private static Path sqlite;

    static synchronized PostgresServer postgres() throws SQLException {
        if (postgres == null) {
            postgres = PostgresServer.start();
            postgres.execute("create extension citext");
        }
        return postgres;
    }

    static synchronized MariaDbServer mariaDb() throws SQLException {
        if (mariaDb == null) {
            mariaDb = MariaDbServer.start("log-bin=binlog", "server-id=1");
        }
        return mariaDb;
    }

    private static synchronized Path sqlite() throws Exception {
        if (sqlite == null) {
            sqlite = Files.createTempDirectory(Path.of("target"), "sqlite").resolve("keys.db");
        }
        return sqlite;
    }

    String url() throws Exception {
        return switch (this) {
            case POSTGRES -> postgres().jdbcUrl();
            case MARIADB -> mariaDb().jdbcUrl();
            case MYSQL_DRIVER -> MYSQL_URL == null ? mariaDb().mysqlJdbcUrl() : MYSQL_URL;
            case H2 -> "jdbc:h2:mem:keys;DB_CLOSE_DELAY=-1;DEFAULT_LOCK_TIMEOUT=60000";
            case SQLITE -> "jdbc:sqlite:" + sqlite() + "?journal_mode=WAL&synchronous=OFF&busy_timeout=60000";
        };
    }

    /** A pool that all tests share. */
    synchronized DataSource shared() throws Exception {
        if (!POOLS.containsKey(this)) {
            POOLS.put(this, pool(url(), 8));
        }
        return POOLS.get(this);
    }

    static HikariDataSource pool(String url, int size) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(0);
        return pool;
    }

    /** A connection outside any pool. */
    Connection connect() throws Exception {
        return DriverManager.getConnection(url());
    }

    String caseInsensitiveText() {
        return switch (this) {
            case POSTGRES -> "citext";
            case MARIADB, MYSQL_DRIVER -> "varchar(30)";
            case H2 -> "varchar_ignorecase(30)";
            case SQLITE -> "text collate nocase";
        };
    }

    /** Whether {@code k = ?} finds a row. */
    boolean finds(String table, Object key) throws Exception {
        try (Connection connection = shared().getConnection();
                var select = connection.prepareStatement("select 1 from " + table + " where k = ?")) {
            select.setObject(1, key);
            return select.executeQuery().next();
        }
    }

    /** How many queries on a table wait for a lock. */
    int waitingFor(String table) throws Exception {
        String waiting = isMariaDb()
                ? "information_schema.processlist where state like '%lock%' and info"
                : "pg_stat_activity where wait_event_type = 'Lock' and query";
        return Integer.parseInt(ask(shared(), "select count(*) from " + waiting + " like '%" + table + "%'"));
    }

    /** A derived table whose column n counts from 1. */
    static String numbers(int count) {
        String digits = IntStream.range(0, 250)
                .mapToObj(n -> "select " + n + " as d")
                .collect(Collectors.joining(" union all ", "(", ")"));
        return "(select a.d * 250 + b.d + 1 as n from " + digits + " a, " + digits + " b) numbers where n <= " + count;
    }

    boolean isMariaDb() {
        return this == MARIADB || this == MYSQL_DRIVER;
    }

    /** Runs statements, in which double quotes stand for the database's own. */
    void execute(String... statements) throws Exception {
        for (String sql : statements) {
            execute(shared(), isMariaDb() ? sql.replace('"', '`') : sql);
        }
    }

    static void execute(DataSource dataSource, String... statements) throws SQLException {
        try (Connection connection = dataSource.getConnection()) {
            execute(connection, statements);
        }
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** The first value that a query returns, or null. */
    static String ask(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            return row.next() ? row.getString(1) : null;
        }
    }

    static String ask(DataSource dataSource, String query) throws SQLException {
        try (Connection connection = dataSource.getConnection()) {
            return ask(connection, query);
        }
    }

    static String newName() {
        return "t_" + NAMES.incrementAndGet();
    }

    /** Creates a table and returns its name. Rows look like {@code "(1, 'a')"}. */
    String table(String columns, String... rows) throws Exception {
        String table = newName();
        execute("create table " + table + " (" + columns + ")");
        if (rows.length > 0) {
            execute("insert into " + table + " values " + String.join(", ", rows));
        }
        return table;
    }

    /** A table with the ids 1 to {@code count}. */
    String ids(int count) throws Exception {
        return table(
                "id bigint primary key",
                IntStream.rangeClosed(1, count).mapToObj(id -> "(" + id + ")").toArray(String[]::new));
    }
}
