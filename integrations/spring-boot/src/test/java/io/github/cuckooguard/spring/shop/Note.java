package io.github.cuckooguard.spring.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

/** An entity without the listener. */
@Entity
public class Note {
    @Id
    @GeneratedValue
    public Long id;
}
