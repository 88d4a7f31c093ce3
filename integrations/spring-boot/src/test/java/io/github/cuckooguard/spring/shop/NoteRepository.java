package io.github.cuckooguard.spring.shop;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import java.util.List;
import org.springframework.data.repository.ListCrudRepository;

public interface NoteRepository extends ListCrudRepository<Note, Long> {
    @Override
    @GuardedLookup("notes")
    boolean existsById(Long id);

    @Override
    @GuardedWrite(value = "notes", property = "id")
    <S extends Note> S save(S note);

    @Override
    @GuardedWrite(value = "notes", property = "id")
    <S extends Note> List<S> saveAll(Iterable<S> notes);

    default Note create() {
        return save(new Note());
    }
}
