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

    static class Roundabout extends Base {
        Base self = this;

        Runnable byAnonymousClass() {
            return new Runnable() {
                @Override
                public void run() {
                    insert(1);
                }
            };
        }

        Object byInnerClassOfAnInnerClass() {
            return new Object() {
                Object deeper() {
                    return new Object() {
                        void run(List<Long> ids) {
                            ids.forEach(id -> insert(id));
                        }
                    };
                }
            };
        }

        void byStaticHelper() {
            Importer.copy(1, this);
        }

        void byAnotherObject() {
            new Importer(this).run();
        }

        @GuardedWrite("rows")
        void covered(long id) {
            new Importer(this).run();
        }

        Runnable throughTheContainer() {
            Importer.copy(1, self);
            new Importer(self).run();
            return new Runnable() {
                @Override
                public void run() {
                    self.insert(exists(1) ? 2 : 1);
                }
            };
        }
    }

    record Importer(Base rows) {
        static void copy(long id, Base target) {
            List.of(id).forEach(each -> target.insert(each));
        }

        void run() {
            rows.insert(1);
        }
    }

    interface Store<T> {
        @GuardedWrite("rows")
        void insert(T id);

        @GuardedWrite("rows")
        void replace(T id);
    }

    static class Longs implements Store<Long> {
        @Override
        public void insert(Long id) {}

        @Override
        public void replace(Long id) {
            insert(id);
        }

        void seed() {
            insert(1L);
        }
    }

    @Test
    void codeThatIsHandedTheBeanIsFollowed() {
        assertThat(SelfCalls.problems(List.of(Roundabout.class, Base.class)))
                .map(problem -> problem.replaceAll("^.*\\$Roundabout\\.?|[(:].*", ""))
                .containsExactlyInAnyOrder(
                        "byAnonymousClass", "byInnerClassOfAnInnerClass", "byStaticHelper", "byAnotherObject");
    }

    @Test
    void aWriteOfAGenericInterfaceIsKnownByItsNarrowerOverride() {
        assertThat(SelfCalls.problems(List.of(Longs.class, Store.class)))
                .singleElement()
                .asString()
                .contains("Longs.seed(): it calls insert on itself");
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
