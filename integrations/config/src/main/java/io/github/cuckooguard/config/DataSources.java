package io.github.cuckooguard.config;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Finds the data source that a guard's settings name. */
final class DataSources {
    private DataSources() {}

    static void checkChoice(Entries entries) {
        List<Setting> given = Stream.of(Setting.JDBC_DATA_SOURCE, Setting.JDBC_JNDI_NAME, Setting.JDBC_URL)
                .filter(entries::has)
                .toList();
        if (given.size() > 1) {
            throw entries.wrong(given.get(0), entries.key(given.get(1)) + " is set too; keep one");
        }
        for (Setting ofUrl : List.of(Setting.JDBC_USER, Setting.JDBC_PASSWORD)) {
            if (entries.has(ofUrl) && !entries.has(Setting.JDBC_URL)) {
                throw entries.wrong(ofUrl, "applies only to " + entries.key(Setting.JDBC_URL) + ", which is not set");
            }
        }
    }

    static DataSource of(Entries entries, Resources resources) {
        checkChoice(entries);
        String url = entries.get(Setting.JDBC_URL);
        if (url != null) {
            return new UrlDataSource(
                    driver(entries, url, resources),
                    url,
                    entries.get(Setting.JDBC_USER),
                    entries.get(Setting.JDBC_PASSWORD));
        }
        String jndiName = entries.get(Setting.JDBC_JNDI_NAME);
        if (jndiName != null) {
            Object bound = entries.blame(Setting.JDBC_JNDI_NAME, () -> resources.lookUp(jndiName));
            if (bound instanceof DataSource dataSource) {
                return dataSource;
            }
            throw entries.wrong(Setting.JDBC_JNDI_NAME, "what is bound there is no javax.sql.DataSource");
        }
        String name = entries.get(Setting.JDBC_DATA_SOURCE);
        DataSource supplied = entries.blame(Setting.JDBC_DATA_SOURCE, () -> resources.dataSource(name));
        if (supplied != null) {
            return supplied;
        }
        String otherWay = "give a JDBC URL, or the place of a DataSource in " + entries.key(Setting.JDBC_JNDI_NAME);
        throw name == null
                ? entries.missing(Setting.JDBC_URL, "no container supplies a default DataSource, so " + otherWay)
                : entries.wrong(
                        Setting.JDBC_DATA_SOURCE,
                        "no container supplies a DataSource of that name. Correct it, or " + otherWay);
    }

    /** {@code DriverManager.getConnection} is avoided: its failure quotes the URL, and so perhaps a password. */
    private static Driver driver(Entries entries, String url, Resources resources) {
        try {
            // The application's class loader may hold drivers that DriverManager has not seen.
            for (Driver driver : ServiceLoader.load(Driver.class, resources.classLoader())) {
                if (driver.acceptsURL(url)) {
                    return driver;
                }
            }
            return DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw entries.wrong(
                    Setting.JDBC_URL,
                    "no JDBC driver on the class path accepts it. Add the driver, or correct the URL, which looks like"
                            + " jdbc:postgresql://host/database");
        }
    }
}
