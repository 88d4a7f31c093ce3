package io.github.cuckooguard.config;

import java.lang.reflect.InvocationTargetException;

/** Loads and instantiates the classes that settings name. */
final class NamedClasses {
    private NamedClasses() {}

    static Class<?> load(String name, Resources resources) {
        // A nested class may be written as in source code: Outer.Inner.
        for (String binary = name; ; ) {
            try {
                return Class.forName(binary, false, resources.classLoader());
            } catch (ClassNotFoundException e) {
                int dot = binary.lastIndexOf('.');
                if (dot < 0) {
                    throw new IllegalArgumentException("no such class; give its full name, with the package");
                }
                binary = binary.substring(0, dot) + '$' + binary.substring(dot + 1);
            }
        }
    }

    static <T> Class<? extends T> load(Entries entries, Setting setting, Class<T> role, Resources resources) {
        return entries.blame(setting, () -> {
            Class<?> type = load(entries.require(setting, "name a " + role.getName() + " class"), resources);
            if (!role.isAssignableFrom(type)) {
                throw new IllegalArgumentException("the class must implement " + role.getName());
            }
            return type.asSubclass(role);
        });
    }

    static <T> T instance(Entries entries, Setting setting, Class<T> role, Resources resources) {
        Class<? extends T> type = load(entries, setting, role, resources);
        return entries.blame(setting, () -> {
            try {
                return resources.instance(type);
            } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
                throw new IllegalArgumentException(
                        "the class must be public and concrete, with a public constructor without parameters", e);
            } catch (InvocationTargetException e) {
                throw new IllegalArgumentException("its constructor threw " + e.getCause(), e.getCause());
            }
        });
    }

    /** Fails, blaming the setting, unless one of this library's optional modules is on the class path. */
    static void requireModule(Entries entries, Setting setting, String module, String className) {
        try {
            Class.forName("io.github.cuckooguard." + module + "." + className, false, Entries.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw entries.wrong(setting, "add io.github.cuckooguard:cuckoo-guard-" + module + " to the dependencies");
        }
    }
}
