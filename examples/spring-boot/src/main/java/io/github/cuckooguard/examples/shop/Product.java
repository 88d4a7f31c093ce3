package io.github.cuckooguard.examples.shop;

import io.github.cuckooguard.jpa.GuardedAttribute;
import io.github.cuckooguard.jpa.GuardedEntityListener;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

@Entity
@EntityListeners(GuardedEntityListener.class)
public class Product {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @GuardedAttribute("products")
    private @Nullable Long id;

    private String name = "";

    protected Product() {}

    public Product(String name) {
        this.name = name;
    }

    public @Nullable Long getId() {
        return id;
    }

    public String getName() {
        return name;
    }
}
