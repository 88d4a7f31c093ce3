package io.github.cuckooguard.config;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One guard's settings, read from keys of the form {@code cuckoo-guard.<guard name>.<setting>}.
 *
 * <p>Parsing checks names and the form of values. {@link #source} and {@link #builder} check the rest, and open no
 * connection. Every failure is a {@link SettingsException}.
 */
public final class GuardSettings {
    /** The start of every key. */
    public static final String PREFIX = "cuckoo-guard.";

    private static final String SOLE_WRITER = "sole-writer";
    private static final String POSTGRES = "postgres";
    private static final List<String> NAMES =
            Arrays.stream(Setting.values()).map(Setting::key).toList();

    private final Entries entries;
    private final Map<Setting, Consumer<GuardBuilder<?>>> calls = new EnumMap<>(Setting.class);

    private GuardSettings(String name, Map<Setting, String> text) {
        entries = new Entries(name, text);
        for (Setting setting : entries.given()) {
            calls.put(setting, entries.blame(setting, () -> setting.read(entries.require(setting, ""))));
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
            int index = NAMES.indexOf(name);
            if (index < 0) {
                throw Keys.unknown(key(guardName, name), List.of());
            }
            text.put(Setting.values()[index], value);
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
        return hasSourceClass() || JdbcSettings.describeSource(entries);
    }

    /**
     * Makes the source that the settings describe.
     *
     * @param keyClass the class of the keys if the caller knows it; it makes {@code jdbc.key-type} optional
     */
    public KeySource<?> source(Resources resources, @Nullable Class<?> keyClass) {
        if (hasSourceClass()) {
            return NamedClasses.instance(entries, Setting.SOURCE, KeySource.class, resources);
        }
        if (!hasSource()) {
            throw entries.missing(
                    Setting.SOURCE,
                    "name a KeySource class, or a table with " + entries.key(Setting.JDBC_TABLE) + " and "
                            + entries.key(Setting.JDBC_COLUMN));
        }
        return new JdbcSettings(entries, resources).source(keyClass);
    }

    /**
     * A builder with this guard's name and every setting applied.
     *
     * @param source the result of {@link #source}, or a source that the container supplies
     */
    public <K> GuardBuilder<K> builder(KeySource<K> source, Resources resources) {
        GuardBuilder<K> builder = KeyGuard.builder(source).name(name());
        applyWrites(builder, source, resources);
        calls.forEach((setting, call) -> entries.blame(setting, () -> {
            call.accept(builder);
            return builder;
        }));
        return builder;
    }

    @SuppressWarnings("unchecked") // A feed does not reveal its key class.
    private <K> void applyWrites(GuardBuilder<K> builder, KeySource<K> source, Resources resources) {
        String writes = entries.require(
                Setting.WRITES,
                "the guard must hear of every new key. Write sole-writer if only this process adds keys, and only"
                        + " through the guard; postgres to follow the table's key log; or the name of a KeyFeed class");
        switch (writes.toLowerCase(Locale.ROOT)) {
            case SOLE_WRITER -> {
                for (Setting ofFeed : List.of(Setting.MAX_LAG, Setting.FEED_TIMEOUT, Setting.MAX_CATCH_UPS_PER_SECOND)) {
                    if (entries.has(ofFeed)) {
                        throw entries.wrong(ofFeed, "applies only to a feed, but " + entries.quote(Setting.WRITES));
                    }
                }
                builder.soleWriter();
            }
            case POSTGRES -> builder.following(new JdbcSettings(entries, resources).postgresFeed(source));
            default -> {
                if (!writes.contains(".")) {
                    throw entries.wrong(
                            Setting.WRITES,
                            "write sole-writer, postgres or the full name of a KeyFeed class; the nearest is "
                                    + Spelling.nearest(writes, List.of(SOLE_WRITER, POSTGRES))
                                            .orElseThrow());
                }
                builder.following(NamedClasses.instance(entries, Setting.WRITES, KeyFeed.class, resources));
            }
        }
    }

    /** The settings as given, without the values of passwords and URLs. */
    @Override
    public String toString() {
        return entries.given().stream().map(entries::quote).collect(Collectors.joining(", ", "[", "]"));
    }
}
