package io.github.cuckooguard.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Splits keys into guard name and setting. A guard's name may hold dots, so the setting is matched from the end. */
final class Keys {
    private Keys() {}

    static Map<String, Map<Setting, String>> byGuard(Map<String, String> properties, Collection<String> otherKeys) {
        Map<String, Map<Setting, String>> guards = new TreeMap<>();
        new TreeMap<>(properties).forEach((key, value) -> {
            if (otherKeys.contains(key)) {
                return;
            }
            for (Setting setting : Setting.values()) {
                int end = key.length() - setting.key().length() - 1;
                if (key.startsWith(GuardSettings.PREFIX)
                        && key.endsWith("." + setting.key())
                        && end > GuardSettings.PREFIX.length()
                        && !key.startsWith(".jdbc", end - ".jdbc".length())) {
                    guards.computeIfAbsent(
                                    key.substring(GuardSettings.PREFIX.length(), end),
                                    name -> new EnumMap<>(Setting.class))
                            .put(setting, value);
                    return;
                }
            }
            throw unknown(key, otherKeys);
        });
        return guards;
    }

    /** The value stays out of the message: the key may be a misspelt password. */
    static SettingsException unknown(String key, Collection<String> otherKeys) {
        int firstDot = key.indexOf('.');
        boolean prefixed = key.regionMatches(true, 0, "cuckoo", 0, "cuckoo".length())
                || Spelling.distance(key.substring(0, firstDot + 1), GuardSettings.PREFIX) < 5;
        String rest = prefixed ? key.substring(firstDot + 1) : key;
        List<String> guards = new ArrayList<>();
        for (int dot = rest.lastIndexOf('.'); dot > 0 && guards.size() < 3; dot = rest.lastIndexOf('.', dot - 1)) {
            guards.add(rest.substring(0, dot).replaceFirst("\\.jdbc$", ""));
        }
        if (guards.isEmpty()) {
            guards.add("");
        }
        List<String> candidates = new ArrayList<>(otherKeys);
        for (String guard : guards) {
            for (Setting setting : Setting.values()) {
                candidates.add(GuardSettings.key(guard, setting.key()));
            }
        }
        // Without "jdbc." on either side, a forgotten or needless "jdbc." costs nothing.
        String typed = (GuardSettings.PREFIX + rest).replace(".jdbc.", ".");
        String nearest = candidates.stream()
                .min(Comparator.comparingInt(candidate -> Spelling.distance(typed, candidate.replace(".jdbc.", "."))))
                .orElseThrow();
        return new SettingsException("Unknown setting " + key + "; the nearest valid one is "
                + nearest.replace(GuardSettings.PREFIX + ".", GuardSettings.PREFIX + "<name>."));
    }
}
