/**
 * Guards described by text settings of the form {@code cuckoo-guard.<guard name>.<setting>}. JCache, CDI and Spring
 * all read their settings through {@link io.github.cuckooguard.config.GuardSettings}.
 */
@NullMarked
package io.github.cuckooguard.config;

import org.jspecify.annotations.NullMarked;
