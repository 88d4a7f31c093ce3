package io.github.cuckooguard.spring.shop;

import io.github.cuckooguard.jpa.GuardedAttribute;
import io.github.cuckooguard.jpa.GuardedEntityListener;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;

@Entity
@EntityListeners(GuardedEntityListener.class)
public class Item {
    @Id
    @GeneratedValue(strategy = GenerationType.SEQUENCE)
    @GuardedAttribute("ids")
    public Long id;

    @GuardedAttribute("codes")
    public String code;

    public static Item of(String code) {
        Item item = new Item();
        item.code = code;
        return item;
    }
}
