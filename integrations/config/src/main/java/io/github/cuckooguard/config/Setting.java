package io.github.cuckooguard.config;

import io.github.cuckooguard.GuardBuilder;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Every setting: its name, how its text is read, and the builder call it stands for if it is a plain one. */
enum Setting {
    SOURCE,
    WRITES,
    MAX_LAG(Values::duration, GuardBuilder::maxLag),
    MODE(Values::mode, GuardBuilder::mode),
    EXPECTED_KEYS(Values::count, GuardBuilder::expectedKeys),
    FALSE_POSITIVE_RATE(Values::rate, GuardBuilder::falsePositiveRate),
    MAX_MEMORY(Values::bytes, GuardBuilder::maxMemory),
    COMMIT_GRACE(Values::duration, GuardBuilder::commitGrace),
    SETTLING_TIME(Values::duration, GuardBuilder::settlingTime),
    REBUILD_EVERY(Values::duration, GuardBuilder::rebuildEvery),
    MIN_REBUILD_INTERVAL(Values::duration, GuardBuilder::minRebuildInterval),
    SCAN_TIMEOUT(Values::duration, GuardBuilder::scanTimeout),
    FEED_TIMEOUT(Values::duration, GuardBuilder::feedTimeout),
    MAX_CATCH_UPS_PER_SECOND(Values::smallCount, GuardBuilder::maxCatchUpsPerSecond),
    AUDIT(Values::flag, GuardBuilder::audit),
    JMX(Values::flag, GuardBuilder::jmx),
    JDBC_SCHEMA,
    JDBC_TABLE,
    JDBC_COLUMN,
    JDBC_KEY_TYPE,
    JDBC_WHERE,
    JDBC_SCAN_SQL,
    JDBC_CONTAINS_SQL,
    JDBC_NORMALIZER,
    JDBC_EXACT_COMPARISON(Values::flag),
    JDBC_TREAT_AS_PRIMARY(Values::flag),
    JDBC_STARTUP_TIMEOUT(Values::duration),
    JDBC_CONFIRM_TIMEOUT(Values::duration),
    JDBC_DATA_SOURCE,
    JDBC_JNDI_NAME,
    JDBC_URL,
    JDBC_USER,
    JDBC_PASSWORD;

    @SuppressWarnings("ImmutableEnumChecker") // A stateless function.
    private final Function<String, Consumer<GuardBuilder<?>>> reader;

    Setting() {
        this(text -> text);
    }

    <T> Setting(Function<String, T> parser) {
        this(parser, (builder, value) -> {});
    }

    <T> Setting(Function<String, T> parser, BiConsumer<GuardBuilder<?>, T> call) {
        reader = text -> {
            T value = parser.apply(text);
            return builder -> call.accept(builder, value);
        };
    }

    /** Parses the text now, and returns the call to make on a builder later. */
    Consumer<GuardBuilder<?>> read(String text) {
        return reader.apply(text);
    }

    String key() {
        return name().toLowerCase(Locale.ROOT).replace("jdbc_", "jdbc.").replace('_', '-');
    }

    boolean isJdbc() {
        return name().startsWith("JDBC_");
    }

    boolean locatesKeyLog() {
        return switch (this) {
            case JDBC_SCHEMA,
                    JDBC_TABLE,
                    JDBC_COLUMN,
                    JDBC_DATA_SOURCE,
                    JDBC_JNDI_NAME,
                    JDBC_URL,
                    JDBC_USER,
                    JDBC_PASSWORD -> true;
            default -> false;
        };
    }

    /** A URL counts, because it often carries the password. */
    boolean isSecret() {
        return this == JDBC_PASSWORD || this == JDBC_URL;
    }
}
