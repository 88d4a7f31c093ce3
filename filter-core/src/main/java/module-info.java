/** The guard itself. It knows no cache and no database. */
module io.github.cuckooguard {
    requires com.dynatrace.hash4j;
    requires transitive java.management;
    requires static transitive org.jspecify;

    exports io.github.cuckooguard;
}
