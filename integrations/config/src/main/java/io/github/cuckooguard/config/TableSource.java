package io.github.cuckooguard.config;

import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import io.github.cuckooguard.jdbc.JdbcKeySourceBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Turns the {@code jdbc.} settings into a source. Loaded only once the jdbc module is known to be present. */
final class TableSource {
    private static final Map<String, Class<?>> KEY_TYPES = new TreeMap<>(Map.of(
            "long", Long.class,
            "int", Integer.class,
            "integer", Integer.class,
            "short", Short.class,
            "byte", Byte.class,
            "big-integer", BigInteger.class,
            "big-decimal", BigDecimal.class,
            "string", String.class,
            "uuid", UUID.class,
            "bytes", byte[].class));

    private TableSource() {}

    @SuppressWarnings("unchecked") // A class literal has no type arguments.
    static KeySource<?> make(Entries entries, Resources resources, @Nullable Class<?> knownKeyClass) {
        Class<?> keyClass = keyClass(entries, resources, knownKeyClass);
        DataSource dataSource = DataSources.of(entries, resources);
        JdbcKeySourceBuilder<?> builder = JdbcKeySource.builder(dataSource, keyClass);
        entries.ifGiven(Setting.JDBC_SCHEMA, builder::schema);
        entries.ifGiven(Setting.JDBC_TABLE, builder::table);
        entries.ifGiven(Setting.JDBC_COLUMN, names -> builder.columns(Values.names(names)));
        entries.ifGiven(Setting.JDBC_WHERE, builder::where);
        entries.ifGiven(Setting.JDBC_SCAN_SQL, builder::scanSql);
        entries.ifGiven(Setting.JDBC_CONTAINS_SQL, builder::containsSql);
        entries.ifGiven(Setting.JDBC_STARTUP_TIMEOUT, text -> builder.startupTimeout(Values.duration(text)));
        entries.ifGiven(Setting.JDBC_CONFIRM_TIMEOUT, text -> builder.confirmTimeout(Values.duration(text)));
        if (entries.has(Setting.JDBC_NORMALIZER)) {
            builder.normalizer(NamedClasses.instance(entries, Setting.JDBC_NORMALIZER, UnaryOperator.class, resources));
        }
        if (isOn(entries, Setting.JDBC_EXACT_COMPARISON)) {
            builder.exactComparison();
        }
        if (isOn(entries, Setting.JDBC_TREAT_AS_PRIMARY)) {
            builder.treatAsPrimary();
        }
        try {
            return builder.build();
        } catch (IllegalArgumentException e) {
            throw new SettingsException(GuardSettings.key(entries.guard(), "jdbc: ") + inSettingNames(e), e);
        }
    }

    /** The builder's advice names its own methods, which a settings file cannot call. */
    private static String inSettingNames(IllegalArgumentException e) {
        return String.valueOf(e.getMessage())
                .replaceAll("\\bscanSql\\b", "jdbc.scan-sql")
                .replaceAll("\\bcontainsSql\\b", "jdbc.contains-sql")
                .replaceAll("\\bexactComparison\\b(\\(\\))?( on JdbcKeySource.builder)?", "jdbc.exact-comparison")
                .replaceAll("\\bnormalizer\\b(\\(\\.*\\))?", "jdbc.normalizer");
    }

    private static boolean isOn(Entries entries, Setting setting) {
        String text = entries.get(setting);
        return text != null && Values.flag(text);
    }

    private static Class<?> keyClass(Entries entries, Resources resources, @Nullable Class<?> known) {
        if (known != null && !entries.has(Setting.JDBC_KEY_TYPE)) {
            return known;
        }
        // The column's type is no guide: an Integer column is often looked up with Long keys.
        String name = entries.require(
                Setting.JDBC_KEY_TYPE,
                "give the class of the keys that are looked up, as one of " + KEY_TYPES.keySet()
                        + " or the full name of a record");
        return entries.blame(Setting.JDBC_KEY_TYPE, () -> {
            if (name.contains(".")) {
                return NamedClasses.load(name, resources);
            }
            Class<?> type = KEY_TYPES.get(name.toLowerCase(Locale.ROOT));
            if (type == null) {
                throw Values.notOneOf(name, List.copyOf(KEY_TYPES.keySet()));
            }
            return type;
        });
    }
}
