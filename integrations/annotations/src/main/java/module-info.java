/** The annotations and their meaning. It is declared so that ASM is resolved on the module path. */
module io.github.cuckooguard.annotations {
    requires transitive io.github.cuckooguard;
    requires org.objectweb.asm.tree.analysis;
    requires static jakarta.cdi;

    exports io.github.cuckooguard.annotations;
    exports io.github.cuckooguard.annotations.spi;
}
