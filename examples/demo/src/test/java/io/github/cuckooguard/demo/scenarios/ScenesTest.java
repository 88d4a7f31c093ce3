package io.github.cuckooguard.demo.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.demo.scenarios.Scene.Panel;
import io.github.cuckooguard.demo.scenarios.Scene.Step;
import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

/** Each scene must show what its title says, whatever keys it found. */
class ScenesTest {
    private static final List<Scene> SCENES = Scenes.all();

    private static Step step(String scene, int index) {
        return SCENES.stream()
                .filter(each -> each.name().equals(scene))
                .findFirst()
                .orElseThrow()
                .steps()
                .get(index);
    }

    private static Panel panel(String scene, int index) {
        return step(scene, index).panels().get(0);
    }

    @Test
    void lookupAdmitsAMatchAndDeniesTheRest() {
        assertThat(panel("lookup", 0).slots()).hasSize(1);
        assertThat(step("lookup", 0).caption()).endsWith("is admitted.");
        assertThat(panel("lookup", 1).slots()).isEmpty();
        assertThat(step("lookup", 1).caption()).endsWith("is denied.");
    }

    @Test
    void insertsChangeOneSlotThreeSlotsOrNoneAndLoseNoKey() {
        assertThat(panel("free-slot", 1).slots()).hasSize(1);
        assertThat(panel("relocation", 1).slots()).hasSize(3);
        assertThat(panel("overflow", 1).slots()).isEmpty();
        assertThat(panel("overflow", 1).filter().overflow()).hasSize(1);
        for (String scene : List.of("free-slot", "relocation", "overflow")) {
            assertThat(step(scene, 1).caption()).matches(".* is admitted. Of the (\\d+) other keys, \\1 are admitted.");
        }
    }

    @Test
    void ownerEmptiesItsSlot() {
        Panel after = panel("deletion", 1);

        assertThat(after.slots())
                .isEqualTo(panel("deletion", 0).slots())
                .map(after.filter()::at)
                .containsExactly(0L);
        assertThat(step("deletion", 1).caption()).matches(".* is denied. Of the (\\d+) other keys, \\1 are admitted.");
    }

    @Test
    void falsePositiveLeavesTheFingerprint() {
        Snapshot after = panel("refusal", 1).filter();

        assertThat(after.buckets()).isEqualTo(panel("refusal", 0).filter().buckets());
        assertThat(after.confirmedAbsent()).hasSize(1);
        assertThat(step("refusal", 1).caption()).matches(".* is denied. Key \\d+ is admitted.");
    }

    @Test
    void rotationKeepsTheKeyThatWasWrittenDuringTheScan() {
        assertThat(step("rotation", 2).caption()).matches(".* is admitted. Of the (\\d+) keys, \\1 are admitted.");
    }

    @Test
    void pictureHasTheSlotsOfEveryPanel() throws Exception {
        for (Scene scene : SCENES) {
            String svg = SvgDrawing.of(scene);
            long slots = scene.steps().stream()
                    .flatMap(step -> step.panels().stream())
                    .mapToLong(panel -> panel.filter().slots().size())
                    .sum();

            var document = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(svg)));

            assertThat(document.getElementsByTagName("title").item(0).getTextContent())
                    .isEqualTo(scene.title());
            assertThat(svg.lines().filter(line -> line.contains("class=\"slot")).count())
                    .isEqualTo(slots);
        }
    }
}
