package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import jakarta.annotation.PostConstruct;
import java.util.List;
import org.junit.jupiter.api.Test;

@SuppressWarnings("unused") // The methods are read, not run.
class SelfCallsTest {
    static class Base {
        @GuardedWrite("rows")
        void insert(long id) {}

        @GuardedLookup("rows")
        boolean exists(long id) {
            return true;
        }
    }

    static class Careless extends Base {
        Careless() {
            insert(0);
        }

        void direct() {
            insert(1);
        }

        void bySuper() {
            super.insert(1);
        }

        void byReference(List<Long> ids) {
            ids.forEach(this::insert);
        }

        void byLambda(List<Long> ids) {
            ids.forEach(id -> insert(id + 1));
        }

        void byHelper() {
            helper(2);
        }

        void byChoice(Base other) {
            (other == null ? this : other).insert(1);
        }

        @GuardedWrite("others")
        void ofAnotherGuard(long id) {
            insert(id);
        }

        @PostConstruct
        private void seed() {
            insert(1);
        }

        private void helper(int depth) {
            if (depth > 0) {
                helper(depth - 1);
            }
            insert(1);
        }
    }

    static class Careful extends Base {
        Careful self;

        @Override
        @GuardedWrite("rows")
        void insert(long id) {
            super.insert(id);
        }

        @GuardedWrite("rows")
        void insertAll(List<Long> ids) {
            ids.forEach(id -> helper(id));
        }

        void throughTheContainer(List<Long> ids) {
            if (!exists(1)) {
                self.insert(1);
            }
            ids.forEach(self::insert);
            ids.forEach(id -> self.insert(id + 1));
        }

        private void helper(long id) {
            insert(id);
        }
    }

    @Test
    void everyWayToReachOnesOwnWriteIsFound() {
        assertThat(SelfCalls.problems(List.of(Careless.class, Base.class)))
                .allMatch(problem -> problem.contains(": it calls insert on itself"))
                .map(problem -> problem.replaceAll("^.*\\$Careless\\.?|[(:].*", ""))
                .containsExactlyInAnyOrder(
                        "",
                        "direct",
                        "bySuper",
                        "byReference",
                        "byLambda",
                        "byHelper",
                        "byChoice",
                        "ofAnotherGuard",
                        "seed");
    }

    @Test
    void aCallThatIsCoveredOrGoesThroughTheContainerIsAccepted() {
        assertThat(SelfCalls.problems(List.of(Careful.class, Base.class))).isEmpty();
    }
}
