package io.github.cuckooguard.jdbc;

import java.util.ArrayList;
import java.util.List;

/** The Cartesian product of lists. */
final class Combinations {
    private Combinations() {}

    static <T> List<List<T>> of(List<List<T>> choices) {
        List<List<T>> combinations = List.of(List.of());
        for (List<T> options : choices) {
            var longer = new ArrayList<List<T>>();
            for (List<T> start : combinations) {
                for (T option : options) {
                    var combination = new ArrayList<>(start);
                    combination.add(option);
                    longer.add(combination);
                }
            }
            combinations = longer;
        }
        return combinations;
    }
}
