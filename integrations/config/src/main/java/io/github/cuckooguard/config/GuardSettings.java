package io.github.cuckooguard.config;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One guard's settings, read from keys of the form {@code cuckoo-guard.<guard name>.<setting>}.
 *
 * <p>Parsing checks names and values; {@link #source} and {@link #builder} check that nothing is missing. Every
 * failure is a {@link SettingsException}.
 */
public final class GuardSettings {
    /** The start of every key. */
    public static final String PREFIX = "cuckoo-guard.";

    private static final String SOLE_WRITER = "sole-writer";
    private static final String POSTGRES = "postgres";
    private static final List<String> NAMES =
            Arrays.stream(Setting.values()).map(Setting::key).toList();
    private static final List<Setting> PLACE = List.of(
            Setting.SOURCE,
            Setting.JDBC_SCHEMA,
            Setting.JDBC_TABLE,
            Setting.JDBC_DATA_SOURCE,
            Setting.JDBC_JNDI_NAME,
            Setting.JDBC_URL);

    private final Entries entries;
    private final List<Consumer<GuardBuilder<?>>> calls = new ArrayList<>();
    private volatile boolean tableIsSource;

    private GuardSettings(String name, Map<Setting, String> text) {
        entries = new Entries(name, text);
        // The builder knows each setting's range, so one that is never built checks the values now.
        GuardBuilder<?> trial = KeyGuard.builder(KeySource.of(KeyType.longs(), sink -> {}, key -> true));
        for (Setting setting : entries.given()) {
            entries.ifGiven(setting, value -> {
                Consumer<GuardBuilder<?>> call = setting.read(value);
                call.accept(trial);
                calls.add(call);
            });
        }
        if (entries.has(Setting.WRITES)) {
            checkWrites();
        }
    }

    /** The name of every setting, such as {@code max-lag} and {@code jdbc.table}. */
    public static List<String> names() {
        return NAMES;
    }

    /** The full key of one guard's setting. */
    public static String key(String guardName, String settingName) {
        return PREFIX + guardName + "." + settingName;
    }

    /** Reads full keys, and returns the settings by guard name. Leave out the keys that belong to other software. */
    public static Map<String, GuardSettings> parseAll(Map<String, String> properties) {
        return parseAll(properties, List.of());
    }

    /**
     * As {@link #parseAll(Map)}, for a caller that has keys of its own under the prefix.
     *
     * @param otherKeys full keys that are skipped here, and are suggested for a misspelt key
     */
    public static Map<String, GuardSettings> parseAll(Map<String, String> properties, Collection<String> otherKeys) {
        Map<String, GuardSettings> guards = new TreeMap<>();
        Keys.byGuard(properties, otherKeys).forEach((name, text) -> guards.put(name, new GuardSettings(name, text)));
        return Collections.unmodifiableMap(guards);
    }

    /** Reads one guard's settings, which may be none, keyed by {@linkplain #names() setting name}. */
    public static GuardSettings parse(String guardName, Map<String, String> settings) {
        Map<Setting, String> text = new EnumMap<>(Setting.class);
        settings.forEach((name, value) -> {
            Setting setting = Arrays.stream(Setting.values())
                    .filter(candidate -> candidate.key().equals(name))
                    .findFirst()
                    .orElseThrow(() -> Keys.unknown(key(guardName, name), List.of()));
            text.put(setting, value);
        });
        return new GuardSettings(guardName, text);
    }

    /** The guard's name. */
    public String name() {
        return entries.guard();
    }

    /** Whether the settings name a source class. A container that has a source of its own for this guard may object. */
    public boolean hasSourceClass() {
        return entries.has(Setting.SOURCE);
    }

    /** Whether the settings describe a source, as a class or as a table. */
    public boolean hasSource() {
        return hasSourceClass() || firstJdbcSetting().isPresent();
    }

    /** Checks what can be checked before a guard is wanted: that its source and feed are named, and can be found. */
    public void checkComplete(Resources resources) {
        if (hasSourceClass()) {
            NamedClasses.load(entries, Setting.SOURCE, KeySource.class, resources);
            refuseUnusedJdbcSettings();
        } else {
            checkTableSource();
            DataSources.checkChoice(entries);
        }
        switch (writes()) {
            case SOLE_WRITER -> {}
            case POSTGRES -> checkPostgresFeed();
            default -> NamedClasses.load(entries, Setting.WRITES, KeyFeed.class, resources);
        }
    }

    /**
     * Makes the source that the settings describe. A table's column is checked now if the database answers.
     *
     * @param keyClass the class of the keys if the caller knows it; it makes {@code jdbc.key-type} optional
     */
    public KeySource<?> source(Resources resources, @Nullable Class<?> keyClass) {
        if (hasSourceClass()) {
            return NamedClasses.instance(entries, Setting.SOURCE, KeySource.class, resources);
        }
        checkTableSource();
        tableIsSource = true;
        return TableSource.make(entries, resources, keyClass);
    }

    /**
     * A builder with this guard's name and every setting applied.
     *
     * @param source the result of {@link #source}, or a source that the container supplies
     */
    @SuppressWarnings("unchecked") // A feed does not reveal its key class.
    public <K> GuardBuilder<K> builder(KeySource<K> source, Resources resources) {
        GuardBuilder<K> builder = KeyGuard.builder(source).name(name());
        if (!tableIsSource) {
            refuseUnusedJdbcSettings();
        }
        switch (writes()) {
            case SOLE_WRITER -> builder.soleWriter();
            case POSTGRES -> {
                checkPostgresFeed();
                builder.following(
                        PostgresFeed.make(entries, resources, source.keyType().keyClass()));
            }
            default -> builder.following(NamedClasses.instance(entries, Setting.WRITES, KeyFeed.class, resources));
        }
        calls.forEach(call -> call.accept(builder));
        return builder;
    }

    /** Whether this guard is a sole writer, and so would not hear of keys that the other's writes add to its source. */
    public boolean missesWritesOf(GuardSettings other) {
        return !name().equals(other.name())
                && writes().equals(SOLE_WRITER)
                && (hasSourceClass() || entries.has(Setting.JDBC_TABLE))
                && PLACE.stream()
                        .allMatch(setting -> Objects.toString(entries.get(setting))
                                .equalsIgnoreCase(Objects.toString(other.entries.get(setting))));
    }

    private String writes() {
        String writes = entries.require(
                Setting.WRITES,
                "the guard must hear of every new key. Write sole-writer if only this process adds keys, and only"
                        + " through the guard; postgres to follow the table's key log; or the name of a KeyFeed class");
        String word = writes.toLowerCase(Locale.ROOT);
        return word.equals(SOLE_WRITER) || word.equals(POSTGRES) ? word : writes;
    }

    private void checkWrites() {
        String writes = writes();
        if (writes.equals(SOLE_WRITER)) {
            for (Setting ofFeed : List.of(Setting.MAX_LAG, Setting.FEED_TIMEOUT, Setting.MAX_CATCH_UPS_PER_SECOND)) {
                if (entries.has(ofFeed)) {
                    throw entries.wrong(ofFeed, "applies only to a feed, but " + entries.quote(Setting.WRITES));
                }
            }
        } else if (!writes.equals(POSTGRES) && !writes.contains(".")) {
            throw entries.wrong(
                    Setting.WRITES,
                    "write sole-writer, postgres or the full name of a KeyFeed class; the nearest is "
                            + Spelling.nearest(writes, List.of(SOLE_WRITER, POSTGRES))
                                    .orElseThrow());
        }
    }

    private void checkTableSource() {
        Setting first = firstJdbcSetting()
                .orElseThrow(() -> entries.missing(
                        Setting.SOURCE,
                        "name a KeySource class, or a table with " + entries.key(Setting.JDBC_TABLE) + " and "
                                + entries.key(Setting.JDBC_COLUMN)));
        if (!entries.has(Setting.JDBC_SCAN_SQL)) {
            entries.require(Setting.JDBC_TABLE, "name the table, since " + entries.key(first) + " is set");
            entries.require(Setting.JDBC_COLUMN, "name the key's column");
        }
        NamedClasses.requireModule(entries, first, "jdbc", "JdbcKeySource");
    }

    private void checkPostgresFeed() {
        entries.require(Setting.JDBC_TABLE, "name the table whose key log the guard follows");
        entries.require(Setting.JDBC_COLUMN, "name the column whose key log the guard follows");
        DataSources.checkChoice(entries);
        NamedClasses.requireModule(entries, Setting.WRITES, "postgres", "PostgresKeyLog");
    }

    /** The guard's source is not the table, so only the PostgreSQL feed can need jdbc settings. */
    private void refuseUnusedJdbcSettings() {
        for (Setting setting : entries.given()) {
            if (setting.isJdbc() && !(writes().equals(POSTGRES) && setting.locatesKeyLog())) {
                throw entries.wrong(setting, "has no effect, because the guard has another source. Remove one of them");
            }
        }
    }

    private Optional<Setting> firstJdbcSetting() {
        return entries.given().stream().filter(Setting::isJdbc).findFirst();
    }

    /** The settings as given, without the values of passwords and URLs. */
    @Override
    public String toString() {
        return entries.given().stream().map(entries::quote).collect(Collectors.joining(", ", "[", "]"));
    }
}
