package io.github.cuckooguard.examples.caffeine;

record Product(long id, String name) {}
