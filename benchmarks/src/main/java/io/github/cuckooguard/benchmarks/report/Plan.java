package io.github.cuckooguard.benchmarks.report;

import static io.github.cuckooguard.benchmarks.report.Goal.SHOW_COST;
import static io.github.cuckooguard.benchmarks.report.Goal.SHOW_FASTER;
import static io.github.cuckooguard.benchmarks.report.Goal.adds;
import static io.github.cuckooguard.benchmarks.report.Goal.costs;
import static io.github.cuckooguard.benchmarks.report.Goal.faster;
import static io.github.cuckooguard.benchmarks.workload.Contender.CUCKOO_16;
import static io.github.cuckooguard.benchmarks.workload.Contender.CUCKOO_FILTER_4J;
import static io.github.cuckooguard.benchmarks.workload.Contender.CUCKOO_PLUS_16;
import static io.github.cuckooguard.benchmarks.workload.Contender.GUAVA;

import io.github.cuckooguard.benchmarks.BuildBenchmark;
import io.github.cuckooguard.benchmarks.CacheBenchmark;
import io.github.cuckooguard.benchmarks.LimitBenchmark;
import io.github.cuckooguard.benchmarks.LookupBenchmark;
import io.github.cuckooguard.benchmarks.MethodBenchmark;
import io.github.cuckooguard.benchmarks.WriteBenchmark;
import io.github.cuckooguard.benchmarks.containers.Container;
import io.github.cuckooguard.benchmarks.workload.CacheForm;
import io.github.cuckooguard.benchmarks.workload.Company;
import io.github.cuckooguard.benchmarks.workload.Contender;
import io.github.cuckooguard.benchmarks.workload.Front;
import io.github.cuckooguard.benchmarks.workload.Shape;
import io.github.cuckooguard.benchmarks.workload.Traffic;
import java.util.ArrayList;
import java.util.List;

/** What is timed, against what, and to which target. A case uses its benchmark's defaults unless it says otherwise. */
final class Plan {
    static final String SMALL_LOOKUP = "Absent `long`, 100k keys";
    static final String TEXT_LOOKUP = "Absent `String` of 13 characters";
    static final String BULK_LOOKUP = "`candidates(long[])`, 10M keys, for each key";
    static final String REBUILD = "Rebuild of 10M keys from memory";

    private static final Case NUMBER = Case.of(LookupBenchmark.class, "number");
    private static final Case OBJECT = Case.of(LookupBenchmark.class, "object");
    private static final Case LARGE = NUMBER.with("size", 10_000_000);
    private static final Case LARGE_ARRAY =
            Case.of(LookupBenchmark.class, "array").with("size", 10_000_000);
    private static final Case LARGE_LIST =
            Case.of(LookupBenchmark.class, "list").with("size", 10_000_000);
    private static final Case READ = Case.of(LimitBenchmark.class, "read");
    private static final int HUGE = 100_000_000;

    private final List<Comparison> lines = new ArrayList<>();

    private Plan() {}

    /** The project's targets. */
    static List<Comparison> targets() {
        Plan plan = new Plan();
        plan.rival(SMALL_LOOKUP, NUMBER, GUAVA, faster(10));
        plan.rival(SMALL_LOOKUP, NUMBER, CUCKOO_16, faster(2));
        plan.rival(SMALL_LOOKUP, NUMBER, CUCKOO_PLUS_16, faster(1));
        plan.rival(SMALL_LOOKUP, NUMBER, CUCKOO_FILTER_4J, SHOW_FASTER);
        plan.rival("Absent `long`, 10M keys", LARGE, GUAVA, faster(5));
        plan.rival("Absent `long`, 10M keys", LARGE, CUCKOO_PLUS_16, faster(1));
        plan.rival(TEXT_LOOKUP, OBJECT.with("shape", Shape.STRING), GUAVA, faster(5));
        plan.rival("Absent `UUID`", OBJECT.with("shape", Shape.RANDOM_UUID), GUAVA, faster(5));
        plan.rival("`candidates(List)`, 10M keys, for each key", LARGE_LIST, CUCKOO_PLUS_16, faster(2));
        plan.rival(BULK_LOOKUP, LARGE_ARRAY, CUCKOO_PLUS_16, faster(3));
        plan.add(BULK_LOOKUP, LARGE_ARRAY, "One random read", READ, SHOW_COST);
        plan.cache("Caffeine", CacheForm.LOADING, Shape.LONG, costs(1.1), faster(3));
        plan.cache("JCache on Caffeine", CacheForm.JCACHE_CAFFEINE, Shape.LONG, costs(1.2), faster(2));
        plan.cache("JCache on Ehcache", CacheForm.JCACHE_EHCACHE, Shape.LONG, costs(1.2), faster(2));
        plan.method("CDI method", Container.CDI);
        plan.method("Spring method", Container.SPRING);
        plan.rival(REBUILD, Case.of(BuildBenchmark.class, "build"), CUCKOO_16, faster(5));
        plan.rival(REBUILD, Case.of(BuildBenchmark.class, "build"), GUAVA, faster(15));
        Case write = Case.of(WriteBenchmark.class, "guard");
        plan.add(
                "`beginWrite` and `close`, 1M keys", write, "Guava", Case.of(WriteBenchmark.class, "guava"), faster(1));
        plan.add("Lookup beside a writer", NUMBER.with("company", Company.WRITER), "Alone", NUMBER, costs(1.5));
        plan.add("Lookup beside rebuilds", NUMBER.with("company", Company.REBUILD), "Alone", NUMBER, costs(1.5));
        plan.add("Absent `long`, 100M keys", NUMBER.with("size", HUGE), "10M keys", LARGE, costs(1.5));
        plan.add(
                "`candidates(long[])`, 100M keys", LARGE_ARRAY.with("size", HUGE), "10M keys", LARGE_ARRAY, costs(1.5));
        plan.add("One random read, table of 100M keys", READ.with("size", HUGE), "10M keys", READ, SHOW_COST);
        return plan.lines;
    }

    /** Other sizes, keys, traffic and caches. */
    static List<Comparison> wider() {
        Plan plan = new Plan();
        plan.rivals("Absent `long`, 1,000 keys", NUMBER.with("size", 1000));
        plan.rivals(
                "Absent serial id, 777,777 keys", NUMBER.with("size", 777_777).with("shape", Shape.SERIAL));
        plan.rivals("Present `long`", NUMBER.with("traffic", Traffic.PRESENT));
        plan.rivals("Half present, half absent", NUMBER.with("traffic", Traffic.MIXED));
        plan.rivals("Absent, skewed", NUMBER.with("traffic", Traffic.SKEWED_ABSENT));
        plan.rivals("Present, skewed", NUMBER.with("traffic", Traffic.SKEWED_PRESENT));
        plan.rivals("Absent `long`, two threads", NUMBER.onThreads(2));
        plan.rivals("`candidates(long[])`, 100k keys", Case.of(LookupBenchmark.class, "array"));
        plan.rival("Absent `String` of 14 to 36 characters", OBJECT.with("shape", Shape.EMAIL), GUAVA, faster(5));
        plan.rival("Absent `String` of 200 characters", OBJECT.with("shape", Shape.URL), GUAVA, faster(5));
        plan.rival("Absent composite key", OBJECT.with("shape", Shape.COMPOSITE), GUAVA, SHOW_FASTER);
        for (Shape shape : List.of(Shape.LONG, Shape.STRING)) {
            Case alone = OBJECT.with("shape", shape);
            String work = (shape == Shape.LONG ? "`Long`" : "`String`") + " among other key types";
            plan.add(work, alone.with("company", Company.OTHER_TYPES), "Alone", alone, SHOW_COST);
        }
        plan.add("With 100 keys in overflow", NUMBER.with("company", Company.OVERFLOW), "None", NUMBER, SHOW_COST);
        Case clock = Case.of(LimitBenchmark.class, "clock");
        plan.add("With a feed and `maxLag`", NUMBER.with("company", Company.FEED), "One clock read", clock, SHOW_COST);
        plan.cache("Caffeine, `String`", CacheForm.LOADING, Shape.STRING, costs(1.1), faster(3));
        plan.cache("Caffeine `Cache`", CacheForm.MANUAL, Shape.LONG, costs(1.1), faster(3));
        plan.cache("Caffeine with statistics", CacheForm.LOADING_WITH_STATS, Shape.LONG, costs(1.1), faster(3));
        plan.cache("`AsyncCache`", CacheForm.ASYNC, Shape.LONG, costs(1.1), faster(3));
        plan.cache("`AsyncLoadingCache`", CacheForm.ASYNC_LOADING, Shape.LONG, costs(1.1), faster(3));
        return plan.lines;
    }

    private void rivals(String work, Case ours) {
        rival(work, ours, GUAVA, SHOW_FASTER);
        rival(work, ours, CUCKOO_PLUS_16, SHOW_FASTER);
    }

    private void rival(String work, Case ours, Contender rival, Goal goal) {
        add(work, ours, rival.title(), ours.with("contender", rival), goal);
    }

    private void cache(String name, CacheForm form, Shape shape, Goal hit, Goal absent) {
        Case misses = Case.of(CacheBenchmark.class, "get").with("form", form).with("shape", shape);
        Case hits = misses.with("traffic", Traffic.PRESENT);
        add(name + ", hit", hits, "Bare", hits.with("front", Front.BARE), hit);
        add(name + ", absent key", misses, "Guava in front", misses.with("front", Front.GUAVA), absent);
    }

    private void method(String name, Container container) {
        Case absent = Case.of(MethodBenchmark.class, "find").with("container", container);
        Case plain = absent.with("front", Front.BARE);
        add(name + ", present key", absent.with("traffic", Traffic.PRESENT), "Empty interceptor", plain, adds(30));
        add(name + ", absent key", absent, "Empty interceptor", plain, adds(30));
    }

    private void add(String work, Case ours, String otherName, Case other, Goal goal) {
        lines.add(new Comparison(work, ours, otherName, other, goal));
    }
}
