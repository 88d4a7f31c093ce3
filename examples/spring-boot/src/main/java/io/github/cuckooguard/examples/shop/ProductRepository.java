package io.github.cuckooguard.examples.shop;

import io.github.cuckooguard.annotations.GuardedLookup;
import java.util.Optional;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.data.jpa.repository.JpaRepository;

public interface ProductRepository extends JpaRepository<Product, Long> {
    @Override
    @Cacheable(cacheNames = "products", unless = "#result == null")
    @GuardedLookup("products")
    Optional<Product> findById(Long id);

    @Override
    @CacheEvict("products")
    void deleteById(Long id);
}
