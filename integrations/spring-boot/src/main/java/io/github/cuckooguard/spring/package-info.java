/**
 * The Spring Boot starter: guards from {@code cuckoo-guard.*} properties, the annotations on beans and Spring Data
 * repositories, the JPA listener's wiring, metrics and health. Applications need no class from here.
 */
@NullMarked
package io.github.cuckooguard.spring;

import org.jspecify.annotations.NullMarked;
