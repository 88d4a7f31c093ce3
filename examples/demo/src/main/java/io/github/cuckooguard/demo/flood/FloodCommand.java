package io.github.cuckooguard.demo.flood;

import com.zaxxer.hikari.HikariDataSource;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The demo's default command: its options, and the order of its work. */
@Command(
        name = "./demo",
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpAutoWidth = true,
        description = "Sends real lookups and a flood of absent ones through bare Caffeine, Caffeine with negative"
                + " caching and Cuckoo Guard, and counts the queries that reach the database.",
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:No existing key was denied.", "1:An existing key was denied.", "2:The demo could not run."})
@SuppressWarnings("NullAway.Init") // picocli sets the spec
public final class FloodCommand implements Callable<Integer> {
    private static final int MAX_ROWS = 5_000_000;
    private static final int MAX_LOOKUPS = 10_000_000;
    private static final int LOOKUPS_ON_OWN_TABLE = 20_000;

    private final Map<String, String> environment;

    @Spec
    private CommandSpec spec;

    @Option(names = "--rows", paramLabel = "N", description = "Rows in the embedded table. Default: 1000000.")
    private @Nullable Integer rows;

    @Option(
            names = "--real",
            paramLabel = "N",
            description = "Lookups of existing keys. Default: 200000, or 20000 on your own table.")
    private @Nullable Integer real;

    @Option(
            names = "--absent",
            paramLabel = "N",
            description = "Lookups of distinct absent keys. Default: 1000000, or 20000 on your own table.")
    private @Nullable Integer absent;

    @Option(names = "--lookups", paramLabel = "FILE", description = "Replay these keys instead: UTF-8, one key a line.")
    private @Nullable Path lookups;

    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "Use your own table, read-only, in PostgreSQL, MariaDB, MySQL, H2 or SQLite.")
    private @Nullable String url;

    @Option(names = "--table", paramLabel = "NAME", description = "Your table.")
    private @Nullable String table;

    @Option(names = "--key-column", paramLabel = "NAME", description = "Its indexed column of numbers, UUIDs or text.")
    private @Nullable String column;

    @Option(names = "--user", paramLabel = "NAME", description = "The database user.")
    private @Nullable String user;

    @Option(
            names = "--password",
            interactive = true,
            arity = "0..1",
            prompt = "Password: ",
            paramLabel = "TEXT",
            description = "The password; with no value, ask for it. Or set the environment variable "
                    + Login.PASSWORD_VARIABLE + ".")
    private @Nullable String password;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public FloodCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Makes an error message safe to print. */
    public String withoutPasswords(String message) {
        return login().withoutPasswords(message);
    }

    private Login login() {
        return new Login(user, password == null ? environment.get(Login.PASSWORD_VARIABLE) : password, url);
    }

    @Override
    public Integer call() throws Exception {
        if (lookups != null && (real != null || absent != null)) {
            throw new IllegalArgumentException("--lookups replaces --real and --absent; give one or the other.");
        }
        Progress progress = new Progress(spec.commandLine().getErr());
        List<String> lines = lookups == null ? List.of() : LookupFile.read(lookups);
        if (url == null && table == null && column == null && user == null && password == null) {
            Mix mix = mix(200_000, 1_000_000);
            int size = inRange("--rows", rows, 1_000_000, 1, MAX_ROWS);
            progress.step("Filling an embedded H2 table with %,d rows", size);
            try (EmbeddedTable embedded = new EmbeddedTable(size)) {
                return compare(embedded.table(), embedded, lines, mix, progress);
            }
        }
        if (url == null || table == null || column == null) {
            throw new IllegalArgumentException("Your own table needs all of --jdbc-url, --table and --key-column.");
        }
        if (rows != null) {
            throw new IllegalArgumentException("--rows sizes the embedded table; leave it out with --jdbc-url.");
        }
        Mix mix = mix(LOOKUPS_ON_OWN_TABLE, LOOKUPS_ON_OWN_TABLE);
        try (HikariDataSource pool = login().connect(url)) {
            return compare(Table.open(pool, table, column), null, lines, mix, progress);
        }
    }

    private <K> int compare(Table<K> keys, @Nullable Writer<K> writer, List<String> lines, Mix mix, Progress progress)
            throws Exception {
        List<K> workload;
        if (lookups == null) {
            progress.step("Choosing the lookups");
            workload = mix.lookups(keys);
        } else {
            workload = LookupFile.parse(lookups, lines, keys.kind());
        }
        Report report = new Comparison<>(keys, workload, progress).run(writer);
        PrintWriter out = spec.commandLine().getOut();
        report.print(out);
        out.flush();
        return report.exitStatus();
    }

    private Mix mix(int defaultReal, int defaultAbsent) {
        Mix mix = new Mix(
                inRange("--real", real, defaultReal, 0, MAX_LOOKUPS),
                inRange("--absent", absent, defaultAbsent, 0, MAX_LOOKUPS));
        if (mix.real() + mix.absent() == 0) {
            throw new IllegalArgumentException("--real and --absent are both 0; raise one of them.");
        }
        return mix;
    }

    private static int inRange(String option, @Nullable Integer given, int fallback, int min, int max) {
        int value = given == null ? fallback : given;
        if (value < min || value > max) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "%s is %d; give a number from %d to %d.", option, value, min, max));
        }
        return value;
    }
}
