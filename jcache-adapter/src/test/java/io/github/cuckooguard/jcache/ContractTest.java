package io.github.cuckooguard.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.jcache.spi.CaffeineCachingProvider;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The contract over both providers, each with a cache made in code and one from its own file. */
class ContractTest {
    static MutableConfiguration<Long, String> throughTable() {
        return new MutableConfiguration<Long, String>()
                .setTypes(Long.class, String.class)
                .setCacheLoaderFactory(Table::new)
                .setCacheWriterFactory(Table::new)
                .setReadThrough(true)
                .setWriteThrough(true);
    }

    @Nested
    class CaffeineInCode extends CacheContract {
        @Override
        Cache<Long, String> open() {
            return new CaffeineCachingProvider().getCacheManager().createCache("a,b:c=*?", throughTable());
        }

        @Test
        void aHitNeedsNoSecondLook() {
            assertThat(CaffeinePeek.worksOn(bare)).isTrue();
        }

        @Test
        void aBulkReadStaysOneCall() {
            cache.getAll(Set.of(1L, 2L, ABSENT));

            assertThat(Table.LOADS).hasSize(1);
        }
    }

    @Nested
    class CaffeineFromItsFile extends CacheContract {
        @Override
        Cache<Long, String> open() {
            return new CaffeineCachingProvider()
                    .getCacheManager(Guards.resource("caffeine.conf"), null)
                    .getCache("products");
        }
    }

    @Nested
    class EhcacheInCode extends CacheContract {
        @Override
        Cache<Long, String> open() {
            return new EhcacheCachingProvider().getCacheManager().createCache("a,b:c=", throughTable());
        }
    }

    @Nested
    class EhcacheOffHeap extends CacheContract {
        @Override
        Cache<Long, String> open() {
            return new EhcacheCachingProvider()
                    .getCacheManager(Guards.resource("tiers.xml"), (ClassLoader) null)
                    .getCache("products");
        }
    }

    @Nested
    class EhcacheFromItsFile extends CacheContract {
        @Override
        Cache<Long, String> open() {
            return new EhcacheCachingProvider()
                    .getCacheManager(Guards.resource("ehcache.xml"), (ClassLoader) null)
                    .getCache("products");
        }

        @Test
        @SuppressWarnings("unchecked")
        void aWriteToTheNativeCacheIsDeclared() {
            cache.unwrap(org.ehcache.Cache.class).put(ABSENT, "new");
            cache.clear();

            assertThat(cache.get(ABSENT)).isEqualTo("new");
            assertThat(guard.mightExist(ABSENT + 1)).isFalse();
        }
    }
}
