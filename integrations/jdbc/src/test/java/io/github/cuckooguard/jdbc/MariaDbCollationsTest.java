package io.github.cuckooguard.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.text.Normalizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MariaDbCollationsTest {
    private static final Map<Db, String> TABLES = new HashMap<>();

    static Stream<Arguments> collations() {
        return Stream.of(
                Arguments.of(Db.MARIADB, "utf8mb4_general_ci"),
                Arguments.of(Db.MARIADB, "utf8mb4_uca1400_ai_ci"),
                Arguments.of(Db.MYSQL_DRIVER, Db.MYSQL_URL == null ? "utf8mb4_unicode_520_ci" : "utf8mb4_0900_ai_ci"));
    }

    @ParameterizedTest
    @MethodSource("collations")
    void allCharactersAndDecompositionsThatTheServerRanksAlikeShareAForm(Db db, String collation) throws Exception {
        TextFold fold = fold(db, collation);
        var forms = new HashMap<Integer, String>();
        var misses = new ArrayList<String>();
        int rows = 0;
        try (Connection connection = db.shared().getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select k, dense_rank() over (order by k collate " + collation
                        + ") from " + everyCharacter(db))) {
            for (; row.next(); rows++) {
                String form = fold.apply(row.getString(1));
                if (!forms.computeIfAbsent(row.getInt(2), rank -> form).equals(form)) {
                    misses.add(row.getString(1)
                            .codePoints()
                            .mapToObj(Integer::toHexString)
                            .toList()
                            .toString());
                }
            }
        }
        assertThat(misses).isEmpty();
        assertThat(rows - forms.size()).as("equal pairs").isGreaterThan(5000);
        assertThat(Set.copyOf(forms.values())).as("distinct forms").hasSizeGreaterThan(30_000);
    }

    @ParameterizedTest
    @MethodSource("collations")
    void lowerCaseAsciiIsItsOwnForm(Db db, String collation) throws Exception {
        String key = "alice.o-brien_7@example.org";
        assertThat(fold(db, collation).apply(key)).isSameAs(key);
        assertThat(fold(db, collation).apply("ÁLICE.O-Brien_7@example.org  ")).isEqualTo(key);
    }

    private static TextFold fold(Db db, String collation) throws Exception {
        return Job.start(db.shared(), database -> {
                    String version = database.session.connection().getMetaData().getDatabaseProductVersion();
                    return MariaDbCollations.fold(database.session, version, collation);
                })
                .await(Duration.ofMinutes(1));
    }

    /** Nearly every assigned character, its decompositions, and both orders of a Thai or Lao vowel and a consonant. */
    private static String everyCharacter(Db db) throws Exception {
        Db server = Db.MYSQL_URL == null ? Db.MARIADB : db;
        if (TABLES.containsKey(server)) {
            return TABLES.get(server);
        }
        var texts = new HashSet<String>();
        IntStream.range(0, 0xE0200)
                .filter(c -> Character.isDefined(c) && Character.getType(c) != Character.SURROGATE)
                .filter(c -> c < 0x20000 || c >= 0x2F800 || c % 64 == 0)
                .mapToObj(Character::toString)
                .forEach(text -> {
                    texts.add(text);
                    texts.add(Normalizer.normalize(text, Normalizer.Form.NFD));
                    texts.add(Normalizer.normalize(text, Normalizer.Form.NFKD));
                });
        for (String pair : List.of("เก", "ไฮ", "ເກ", "ໄຮ", "ᦵᦀ", "ᦺᦀ", "ꪵꪀ", "ꪼꪀ")) {
            texts.add(pair);
            texts.add(pair.charAt(1) + "\u200B" + pair.charAt(0));
            texts.add(pair.charAt(1) + "" + pair.charAt(0));
        }
        String table = db.table("k varchar(24) character set utf8mb4");
        try (Connection connection = db.shared().getConnection();
                var insert = connection.prepareStatement("insert into " + table + " values "
                        + String.join(",", Collections.nCopies(texts.size(), "(?)")))) {
            int index = 0;
            for (String text : texts) {
                insert.setString(++index, "x" + text + "x");
            }
            insert.execute();
        }
        TABLES.put(server, table);
        return table;
    }
}
