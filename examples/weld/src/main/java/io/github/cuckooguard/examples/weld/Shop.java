package io.github.cuckooguard.examples.weld;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.cdi.Guard;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import java.io.PrintStream;
import java.sql.SQLException;
import java.time.Duration;

/** Floods a repository with ids that do not exist, then adds and removes a product. */
@Dependent
public class Shop {
    private static final int FLOOD = 100_000;

    private final Products products;
    private final KeyGuard<Long> guard;

    @Inject
    Shop(Products products, @Guard("products") KeyGuard<Long> guard) {
        this.products = products;
        this.guard = guard;
    }

    public static void main(String[] arguments) throws SQLException {
        start(System.out);
    }

    static void start(PrintStream out) throws SQLException {
        try (SeContainer container = SeContainerInitializer.newInstance().initialize()) {
            container.select(Shop.class).get().run(out);
        }
    }

    private void run(PrintStream out) throws SQLException {
        // An application need not wait: until its first scan is done, the guard admits every key.
        if (!guard.awaitReady(Duration.ofSeconds(60))) {
            throw new IllegalStateException("The guard is not ready: " + guard.status());
        }
        for (long id = -1; id >= -FLOOD; id--) {
            products.name(id);
        }
        out.println(FLOOD + " lookups of absent ids made " + products.statements() + " queries");
        out.println("Product 42: " + products.name(42).orElse("absent"));
        long id = products.add("Cuckoo clock");
        out.println("Straight after its insert: " + products.name(id).orElse("absent"));
        products.remove(id);
        out.println("After its delete: " + products.name(id).orElse("absent"));
    }
}
