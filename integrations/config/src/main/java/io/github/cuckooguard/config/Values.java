package io.github.cuckooguard.config;

import io.github.cuckooguard.GuardMode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values as people type them. Each method throws an {@link IllegalArgumentException} that gives the fix. */
final class Values {
    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,19})?)\\h*([a-z]*)");
    private static final Pattern COUNT = Pattern.compile("\\d+(_\\d+)*|\\d{1,3}(,\\d{3}){2,}|\\d{1,3}(\\h\\d{3})+");
    private static final Pattern RATE = Pattern.compile("((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE]-?\\d{1,2})?)\\h*(%?)");
    private static final Map<String, ChronoUnit> TIME_UNITS = timeUnits();
    private static final Map<String, Integer> SIZE_SHIFTS =
            Map.of("b", 0, "kb", 10, "kib", 10, "mb", 20, "mib", 20, "gb", 30, "gib", 30, "k", 10, "m", 20, "g", 30);

    private Values() {}

    static Duration duration(String text) {
        String forms = "write a duration such as 500ms, 60s, 5m, 2h, 1d or PT1M";
        Matcher quantity = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        if (!quantity.matches()) {
            try {
                return Duration.parse(text);
            } catch (DateTimeParseException e) {
                throw new IllegalArgumentException(forms, e);
            }
        }
        BigDecimal amount = new BigDecimal(quantity.group(1));
        if (quantity.group(2).isEmpty()) {
            if (amount.signum() == 0) {
                return Duration.ZERO;
            }
            throw new IllegalArgumentException("a duration needs a unit: write " + text + "ms or " + text + "s");
        }
        ChronoUnit unit = TIME_UNITS.get(quantity.group(2));
        if (unit == null) {
            throw new IllegalArgumentException(forms);
        }
        return Duration.ofNanos(times(amount, unit.getDuration().toNanos()));
    }

    static long bytes(String text) {
        Matcher quantity = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        boolean matches = quantity.matches();
        if (matches && quantity.group(2).isEmpty()) {
            throw new IllegalArgumentException("a size needs a unit: write " + text + "MB or " + text + "B");
        }
        Integer shift = matches ? SIZE_SHIFTS.get(quantity.group(2)) : null;
        if (shift == null) {
            throw new IllegalArgumentException("write a size such as 512KB, 64MB or 1.5GB");
        }
        return times(new BigDecimal(quantity.group(1)), 1L << shift);
    }

    /** A single comma or any point could be a decimal mark, so neither is taken as a group separator. */
    static long count(String text) {
        if (!COUNT.matcher(text).matches()) {
            throw new IllegalArgumentException("write a whole number such as 5000 or 1_000_000");
        }
        return times(new BigDecimal(text.replaceAll("\\D", "")), 1);
    }

    static int smallCount(String text) {
        long count = count(text);
        if (count > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the value is too large");
        }
        return (int) count;
    }

    static double rate(String text) {
        Matcher rate = RATE.matcher(text);
        if (!rate.matches()) {
            throw new IllegalArgumentException("write a fraction such as 0.0001 or a percentage such as 0.01%");
        }
        return new BigDecimal(rate.group(1))
                .movePointLeft(rate.group(2).isEmpty() ? 0 : 2)
                .doubleValue();
    }

    /** Splits at the commas that stand outside double quotes. */
    static String[] names(String text) {
        return text.split("\\s*,\\s*(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1);
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw notOneOf(text, List.of("true", "false"));
        };
    }

    static GuardMode mode(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "deny" -> GuardMode.DENY;
            case "shadow" -> GuardMode.SHADOW;
            // YAML reads a bare off as false.
            case "off", "false" -> GuardMode.OFF;
            default -> throw notOneOf(text, List.of("deny", "shadow", "off"));
        };
    }

    static IllegalArgumentException notOneOf(String text, List<String> valid) {
        return new IllegalArgumentException("write one of " + String.join(", ", valid) + "; the nearest is "
                + Spelling.nearest(text, valid).orElseThrow());
    }

    private static long times(BigDecimal amount, long unit) {
        try {
            return amount.multiply(BigDecimal.valueOf(unit))
                    .setScale(0, RoundingMode.CEILING)
                    .longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("the value is too large", e);
        }
    }

    private static Map<String, ChronoUnit> timeUnits() {
        Map<String, ChronoUnit> units = new HashMap<>();
        Map.of(
                        ChronoUnit.MILLIS, List.of("ms", "millis", "millisecond", "milliseconds"),
                        ChronoUnit.SECONDS, List.of("s", "sec", "secs", "second", "seconds"),
                        ChronoUnit.MINUTES, List.of("m", "min", "mins", "minute", "minutes"),
                        ChronoUnit.HOURS, List.of("h", "hour", "hours"),
                        ChronoUnit.DAYS, List.of("d", "day", "days"))
                .forEach((unit, names) -> names.forEach(name -> units.put(name, unit)));
        return Map.copyOf(units);
    }
}
