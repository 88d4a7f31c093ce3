package io.github.cuckooguard;

import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Shows a guard in JMX. */
final class GuardBean<K> implements KeyGuardMXBean {
    private static final Map<Class<?>, Function<String, Object>> PARSERS = Map.of(
            Long.class, text -> Long.valueOf(text.strip()),
            Integer.class, text -> Integer.valueOf(text.strip()),
            UUID.class, text -> UUID.fromString(text.strip()),
            String.class, text -> text);

    private final Engine<K> engine;
    private final ObjectName objectName;

    private GuardBean(Engine<K> engine, ObjectName objectName) {
        this.engine = engine;
        this.objectName = objectName;
    }

    /** Null if JMX refuses, which is no reason to go without a guard. */
    static <K> @Nullable GuardBean<K> register(Engine<K> engine) {
        String name = engine.settings.name();
        String base = "io.github.cuckooguard:type=KeyGuard,name="
                + (name.matches("[\\w.-]+") ? name : ObjectName.quote(name));
        for (int instance = 1; ; instance++) {
            try {
                GuardBean<K> bean =
                        new GuardBean<>(engine, new ObjectName(instance == 1 ? base : base + ",instance=" + instance));
                ManagementFactory.getPlatformMBeanServer().registerMBean(bean, bean.objectName);
                return bean;
            } catch (InstanceAlreadyExistsException e) {
                new Log(name).at(Level.DEBUG, "shares its name with another.", null);
            } catch (JMException | SecurityException e) {
                new Log(name).at(Level.WARNING, "could not register with JMX. Set jmx to false to go without.", e);
                return null;
            }
        }
    }

    void unregister() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(objectName);
        } catch (JMException e) {
            new Log(engine.settings.name()).at(Level.DEBUG, "was no longer in JMX.", e);
        }
    }

    @Override
    public String getState() {
        return engine.stats().status().state().name();
    }

    @Override
    public String getReason() {
        return engine.stats().status().reason();
    }

    @Override
    public long getGeneration() {
        return engine.stats().generation();
    }

    @Override
    public long getGenerationAgeMillis() {
        return engine.stats().generationAge().toMillis();
    }

    @Override
    public long getKeys() {
        return engine.stats().keys();
    }

    @Override
    public double getLoad() {
        return engine.stats().load();
    }

    @Override
    public int getOverflowKeys() {
        return engine.stats().overflowKeys();
    }

    @Override
    public long getBytes() {
        return engine.stats().bytes();
    }

    @Override
    public long getDenials() {
        return engine.stats().denials();
    }

    @Override
    public long getShadowDenials() {
        return engine.stats().shadowDenials();
    }

    @Override
    public long getWrongDenials() {
        return engine.stats().wrongDenials();
    }

    @Override
    public long getAudits() {
        return engine.stats().audits();
    }

    @Override
    public long getFalsePositives() {
        return engine.stats().falsePositives();
    }

    @Override
    public double getExpectedFalsePositiveRate() {
        return engine.stats().expectedFalsePositiveRate();
    }

    @Override
    public double getObservedFalsePositiveRate() {
        return engine.stats().observedFalsePositiveRate();
    }

    @Override
    public long getRebuilds() {
        return engine.stats().rebuilds();
    }

    @Override
    public long getFailedRebuilds() {
        return engine.stats().failedRebuilds();
    }

    @Override
    public long getLastRebuildMillis() {
        return engine.stats().lastRebuildTime().toMillis();
    }

    @Override
    public @Nullable String getLastFailure() {
        return engine.stats().lastFailure();
    }

    @Override
    public int getOpenWrites() {
        return engine.stats().openWrites();
    }

    @Override
    public long getOldestOpenWriteMillis() {
        return engine.stats().oldestOpenWrite().toMillis();
    }

    @Override
    public long getFeedLagMillis() {
        Duration lag = engine.stats().feedLag();
        return lag == null ? -1 : lag.toMillis();
    }

    @Override
    public String getMode() {
        return engine.controls.mode().name();
    }

    @Override
    public void setMode(String name) {
        GuardMode mode = Stream.of(GuardMode.values())
                .filter(known -> known.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Mode is \"" + name + "\". Use DENY, SHADOW or OFF."));
        engine.control(controls -> controls.setMode(mode));
    }

    @Override
    public void rebuild() {
        GuardStatus held = engine.controls.held();
        if (held != null) {
            throw new IllegalStateException("The guard cannot rebuild. It is " + held);
        }
        var unused = engine.rebuild();
    }

    @Override
    public void suspend() {
        engine.control(Controls::suspend);
    }

    @Override
    public void resume() {
        engine.control(Controls::resume);
    }

    @Override
    public String explain(String key) {
        Class<K> keyClass = engine.keys.type().keyClass();
        Function<String, Object> parser = PARSERS.get(keyClass);
        if (parser == null) {
            return "A " + keyClass.getName() + " cannot be typed here. Call KeyGuard.explain from code.";
        }
        try {
            return engine.explain(keyClass.cast(parser.apply(key))).toString();
        } catch (IllegalArgumentException e) {
            return "This guard's keys are of type " + keyClass.getSimpleName() + ", and that text is not one.";
        }
    }
}
