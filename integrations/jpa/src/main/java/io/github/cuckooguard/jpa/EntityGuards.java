package io.github.cuckooguard.jpa;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import io.github.cuckooguard.annotations.spi.Transactions;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.ExcludeSuperclassListeners;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.metamodel.EmbeddableType;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.Metamodel;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One container's guards as its entities see them. The container offers one as a bean, for the listener to inject. */
public final class EntityGuards {
    private final Function<Class<?>, List<KeyAttribute>> finder;
    private final Transactions transactions;
    private final Map<Class<?>, List<KeyAttribute>> attributes = new ConcurrentHashMap<>();
    private final Map<String, Boolean> heardAtPersist = new ConcurrentHashMap<>();

    /**
     * Asks for no guard yet, because a guard's source may need the persistence unit that is being built.
     *
     * @param guards finds a guard by name; for an unknown name it returns null, or throws an {@code
     *     IllegalArgumentException} whose message is passed on
     */
    public EntityGuards(Function<String, @Nullable KeyGuard<?>> guards, Transactions transactions) {
        this(transactions, type -> find(type, guards));
    }

    private EntityGuards(Transactions transactions, Function<Class<?>, List<KeyAttribute>> finder) {
        this.finder = finder;
        this.transactions = transactions;
    }

    /** Lets every write pass undeclared. Only for a test that runs the persistence layer with no guard at all. */
    public static EntityGuards none() {
        return new EntityGuards(Transactions.NONE, type -> List.of());
    }

    /**
     * Checks every entity of a persistence unit, so that a mistake fails at start-up.
     *
     * @return whether any entity is guarded
     * @throws IllegalArgumentException naming the entity or attribute, what is wrong with it and the fix
     */
    public boolean check(Metamodel model) {
        for (EmbeddableType<?> embeddable : model.getEmbeddables()) {
            if (KeyAttribute.isIn(embeddable.getJavaType())) {
                throw new IllegalArgumentException(embeddable.getJavaType().getName()
                        + " is an embeddable, where @GuardedAttribute has no effect; put the annotation on a method"
                        + " of the entity that returns the key");
            }
        }
        boolean guarded = false;
        List<Class<?>> cascaded = Cascades.targetsIn(model);
        Map<String, Boolean> heard = new HashMap<>();
        for (EntityType<?> entity : model.getEntities()) {
            Class<?> type = entity.getJavaType();
            // An entity that is mapped without a class, such as an audit table, has no annotations.
            if (type == null || Modifier.isAbstract(type.getModifiers())) {
                continue;
            }
            if (!attributesOf(type).isEmpty() && !isListenedTo(type)) {
                throw new IllegalArgumentException(type.getName() + " has a @GuardedAttribute, but its guard would not"
                        + " hear of its writes; add @EntityListeners(GuardedEntityListener.class) to it");
            }
            guarded |= !attributesOf(type).isEmpty();
            boolean persistedByHand =
                    cascaded.stream().noneMatch(target -> target != null && target.isAssignableFrom(type));
            for (KeyAttribute attribute : attributesOf(type)) {
                heard.merge(
                        attribute.guard().name(), persistedByHand && attribute.isGeneratedId(), Boolean::logicalAnd);
            }
        }
        heard.forEach((guard, always) -> heardAtPersist.merge(guard, always, Boolean::logicalAnd));
        return guarded;
    }

    /**
     * Whether a transaction can hold an unflushed row of this guard only after the listener has asked to be told of
     * that transaction's end. That is so for generated ids, which no update changes, of {@linkplain #check checked}
     * entities that no cascade persists.
     */
    public boolean hearsAtPersist(String guardName) {
        return heardAtPersist.getOrDefault(guardName, false);
    }

    /** Whether a {@linkplain #check checked} entity has an attribute for this guard. */
    public boolean declaresTo(String guardName) {
        return heardAtPersist.containsKey(guardName);
    }

    void writing(Object entity) {
        for (KeyAttribute attribute : attributesOf(entity.getClass())) {
            declare(attribute.guard(), attribute.keyIfReady(entity));
            // An entity that is persisted outside a transaction may wait for the flush of any later one.
            if (attribute.isGeneratedId() && !transactions.afterCompletion(outcome -> {})) {
                heardAtPersist.put(attribute.guard().name(), false);
            }
        }
    }

    void written(Object entity) {
        for (KeyAttribute attribute : attributesOf(entity.getClass())) {
            declare(attribute.guard(), attribute.key(entity));
        }
    }

    void removed(Object entity) {
        for (KeyAttribute attribute : attributesOf(entity.getClass())) {
            Object key = attribute.keyIfReady(entity);
            if (key != null) {
                transactions.deleted(attribute.guard(), List.of(key));
            }
        }
    }

    private void declare(KeyGuard<Object> guard, @Nullable Object key) {
        if (key == null) {
            return;
        }
        KeyWrite<Object> write = guard.beginWrite(key);
        // A listener is not told whose entity this is. An entity manager with a transaction of its own may commit
        // after the container's, so the outcome is not taken on trust and the commit grace follows.
        if (!transactions.afterCompletion(outcome -> write.close())) {
            write.close();
        }
    }

    // Not computeIfAbsent: finding a guard may create beans that write other entities.
    private List<KeyAttribute> attributesOf(Class<?> type) {
        List<KeyAttribute> found = attributes.get(type);
        if (found == null) {
            found = finder.apply(type);
            attributes.put(type, found);
        }
        return found;
    }

    private static List<KeyAttribute> find(Class<?> type, Function<String, @Nullable KeyGuard<?>> guards) {
        List<KeyAttribute> found = KeyAttribute.allIn(type, guards);
        if (found.isEmpty() && namesListener(type)) {
            throw new IllegalArgumentException(type.getName() + " names GuardedEntityListener but no guard; mark the"
                    + " field or getter that holds its key with @GuardedAttribute");
        }
        return found;
    }

    private static boolean isListenedTo(@Nullable Class<?> type) {
        if (type == null) {
            return false;
        }
        boolean mapped = type.isAnnotationPresent(Entity.class) || type.isAnnotationPresent(MappedSuperclass.class);
        return (mapped && namesListener(type))
                || (!type.isAnnotationPresent(ExcludeSuperclassListeners.class) && isListenedTo(type.getSuperclass()));
    }

    private static boolean namesListener(Class<?> type) {
        EntityListeners listeners = type.getDeclaredAnnotation(EntityListeners.class);
        return listeners != null
                && Arrays.stream(listeners.value()).anyMatch(GuardedEntityListener.class::isAssignableFrom);
    }
}
