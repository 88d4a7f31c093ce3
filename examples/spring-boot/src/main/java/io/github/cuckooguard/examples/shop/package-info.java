/** A product catalogue whose 404s cost no query. */
@NullMarked
package io.github.cuckooguard.examples.shop;

import org.jspecify.annotations.NullMarked;
