package io.github.cuckooguard.spring.shop;

import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import java.util.List;
import java.util.Optional;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

public interface ItemRepository extends JpaRepository<Item, Long> {
    @Override
    @GuardedLookup("ids")
    Optional<Item> findById(Long id);

    @Override
    @GuardedLookup(value = "ids", resultProperty = "id")
    List<Item> findAllById(Iterable<Long> ids);

    @Cacheable("codes")
    @GuardedLookup("codes")
    Optional<Item> findByCode(String code);

    @Modifying
    @Transactional
    @GuardedWrite("codes")
    @Query("update Item set code = :code where id = :id")
    void recode(long id, @GuardKey String code);

    @Query("select code from Item")
    List<String> findCodes();

    boolean existsByCode(String code);
}
