package io.github.cuckooguard.spring;

import io.github.cuckooguard.config.GuardSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.boot.context.properties.bind.BindResult;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;

/** Hands Spring's properties to the settings parser, with Spring's precedence, placeholders and relaxed names. */
final class EnvironmentSettings {
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("cuckoo-guard");
    private static final String COLUMNS = "jdbc.column";

    private EnvironmentSettings() {}

    static Map<String, GuardSettings> read(Environment environment) {
        Binder binder = Binder.get(environment);
        List<ConfigurationPropertyName> given = namesIn(environment);
        // Sources of lower precedence come later and spell the name: an environment variable has lost its dashes.
        Map<ConfigurationPropertyName, ConfigurationPropertyName> guards = new HashMap<>();
        given.forEach(name -> guards.put(name.chop(2), name.chop(2)));

        Map<String, String> text = new HashMap<>();
        for (ConfigurationPropertyName prefix : guards.values()) {
            String guard = prefix.getLastElement(Form.ORIGINAL);
            for (String setting : GuardSettings.names()) {
                ConfigurationPropertyName name = prefix.append(setting);
                given.removeIf(name::equals);
                BindResult<String> value;
                if (setting.equals(COLUMNS) && given.removeIf(name::isParentOf)) {
                    value = binder.bind(name, Bindable.listOf(String.class)).map(names -> String.join(",", names));
                } else {
                    value = binder.bind(name, Bindable.of(String.class));
                }
                value.ifBound(typed -> text.put(GuardSettings.key(guard, setting), typed));
            }
        }
        // The parser rejects what is left, and knows the nearest valid name.
        given.forEach(name -> text.put(
                asTyped(name), binder.bind(name, Bindable.of(String.class)).orElse("")));
        return GuardSettings.parseAll(text);
    }

    private static List<ConfigurationPropertyName> namesIn(Environment environment) {
        List<ConfigurationPropertyName> names = new ArrayList<>();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource listed) {
                listed.stream().filter(ROOT::isAncestorOf).forEach(names::add);
            }
        }
        return names;
    }

    private static String asTyped(ConfigurationPropertyName name) {
        return IntStream.range(1, name.getNumberOfElements())
                .mapToObj(i -> name.getElement(i, Form.ORIGINAL))
                .collect(Collectors.joining(".", GuardSettings.PREFIX, ""));
    }
}
