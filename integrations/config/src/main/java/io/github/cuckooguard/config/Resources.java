package io.github.cuckooguard.config;

import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Finds the things that settings name. The defaults suit a plain program; a container overrides them with its beans. */
public interface Resources {
    /** The loader of the classes that settings name. */
    default ClassLoader classLoader() {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        return context != null ? context : Resources.class.getClassLoader();
    }

    /** An instance of a key source, feed or normaliser class; by default from its public no-argument constructor. */
    default <T> T instance(Class<T> type) throws Exception {
        return type.getConstructor().newInstance();
    }

    /**
     * The container's data source of this name, or null if there is none.
     *
     * @param name the value of {@code jdbc.data-source}, or null for the container's default data source
     */
    default @Nullable DataSource dataSource(@Nullable String name) throws Exception {
        return null;
    }

    /** The object bound to the value of {@code jdbc.jndi-name}. */
    @SuppressWarnings("BanJNDI") // The name comes from the application's own settings.
    default Object lookUp(String jndiName) throws NamingException {
        return InitialContext.doLookup(jndiName);
    }
}
