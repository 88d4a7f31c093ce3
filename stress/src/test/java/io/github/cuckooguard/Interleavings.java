package io.github.cuckooguard;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.github.cuckooguard.internal.ThreadCounter;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;

/**
 * Lincheck's model checker, for a class with operations and a {@code check()} method.
 *
 * <p>Lookups are not linearizable, by design: in doubt they admit. So results are not compared with a sequential run.
 * Instead each operation notes a denial of an existing key, or an exception, and {@code check()} reports it.
 */
final class Interleavings {
    private Interleavings() {}

    /** Each argument is a list of operations such as {@code "insert 1, rebuild"}: a set-up, and then one per thread. */
    static void explore(Class<?> subject, int interleavings, String setUp, String... threads) {
        ExecutionScenario scenario = new ExecutionScenario(
                actors(subject, setUp),
                Stream.of(threads).map(thread -> actors(subject, thread)).toList(),
                List.of(),
                actors(subject, "check").get(0));
        options(Jvm.LONG ? 10 * interleavings : interleavings)
                .iterations(0)
                .addCustomScenario(scenario)
                .check(subject);
    }

    /** Scenarios that Lincheck makes up, from a fixed seed. */
    static void exploreAtRandom(Class<?> subject) {
        options(200)
                .iterations(20)
                .threads(3)
                .actorsBefore(4)
                .actorsPerThread(2)
                .actorsAfter(0)
                .check(subject);
    }

    private static ModelCheckingOptions options(int interleavings) {
        return new ModelCheckingOptions()
                .invocationsPerIteration(interleavings)
                .verifier(EpsilonVerifier.class)
                .minimizeFailedScenario(false)
                // The search for a relocation is long, though bounded.
                .loopBound(1000)
                // Lincheck cannot follow a view of bytes as longs, so each access to a word is one step to it.
                .addGuarantee(forClasses("io.github.cuckooguard.internal.PackedBuckets")
                        .methods("word", "set")
                        .treatAsAtomic())
                // No answer depends on a race in hashing or counting, and their loops would pass for spinning.
                .addGuarantee(forClasses(
                                name -> name.startsWith("com.dynatrace.") || name.equals(ThreadCounter.class.getName()))
                        .allMethods()
                        .ignore());
    }

    private static List<Actor> actors(Class<?> subject, String operations) {
        return Stream.of(operations.split(", "))
                .filter(operation -> !operation.isEmpty())
                .map(operation -> {
                    String[] words = operation.split(" ");
                    Method method = Stream.of(subject.getMethods())
                            .filter(candidate -> candidate.getName().equals(words[0]))
                            .findFirst()
                            .orElseThrow();
                    return new Actor(
                            method,
                            Arrays.stream(words).skip(1).map(Integer::valueOf).toList());
                })
                .toList();
    }
}
