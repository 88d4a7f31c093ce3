package io.github.cuckooguard.annotations.spi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Reads from class files which of a bean's methods call which on {@code this}. A method is its name and descriptor.
 *
 * <p>Code that is handed {@code this}, such as an inner class or a static helper, counts as part of the method that
 * hands it over.
 */
final class OwnCalls {
    private static final int VERSION_OFFSET = 4;
    private static final BasicValue THIS = new BasicValue(Type.getObjectType("this"));

    private final Map<String, Set<String>> calls = new HashMap<>();
    private final Map<String, String> bridges = new HashMap<>();
    private final Set<String> ownTypes = new HashSet<>();
    private final Set<String> fieldsOfHelpers = new HashSet<>();
    private final Class<?> bean;

    OwnCalls(Collection<Class<?>> types) {
        bean = types.iterator().next();
        types.forEach(type -> ownTypes.add(Type.getInternalName(type)));
        for (Class<?> type : types) {
            String owner = Type.getInternalName(type);
            methodsOf(owner).forEach(method -> readOwn(owner, method));
        }
    }

    Set<String> from(String method) {
        return calls.getOrDefault(method, Set.of());
    }

    /** For each bridge, the method that it stands for: an override with narrower types than its declaration. */
    Map<String, String> bridges() {
        return bridges;
    }

    /** A generated class has no file, and adds nothing. */
    private List<MethodNode> methodsOf(String type) {
        ClassNode node = new ClassNode();
        try (InputStream file = type.startsWith("java/") ? null : bean.getResourceAsStream("/" + type + ".class")) {
            if (file != null) {
                // ASM refuses a version that it does not know, though the instructions are the same.
                ByteBuffer bytes = ByteBuffer.wrap(file.readAllBytes()).putInt(VERSION_OFFSET, Opcodes.V17);
                new ClassReader(bytes.array()).accept(node, ClassReader.SKIP_DEBUG);
            }
        } catch (IOException | IllegalArgumentException e) {
            warn(type, e);
        }
        return node.methods;
    }

    private void readOwn(String owner, MethodNode method) {
        String id = method.name + method.desc;
        Set<String> made = read(owner, method, (method.access & Opcodes.ACC_STATIC) == 0 ? Set.of(0) : Set.of());
        calls.computeIfAbsent(id, unused -> new HashSet<>()).addAll(made);
        if ((method.access & Opcodes.ACC_BRIDGE) != 0) {
            made.forEach(target -> bridges.putIfAbsent(id, target));
        }
    }

    /** The calls of a method that has the bean in the given local variables. */
    private Set<String> read(String owner, MethodNode method, Set<Integer> locals) {
        Set<String> made = new HashSet<>();
        try {
            Frame<BasicValue>[] frames = new Analyzer<>(new MarksThis(locals)).analyze(owner, method);
            for (int i = 0; i < frames.length; i++) {
                if (frames[i] != null) {
                    read(owner, method.instructions.get(i), frames[i], made);
                }
            }
        } catch (AnalyzerException e) {
            warn(owner, e);
        }
        return made;
    }

    private void read(String owner, AbstractInsnNode instruction, Frame<BasicValue> frame, Set<String> made) {
        if (instruction instanceof MethodInsnNode call) {
            boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
            Set<Integer> locals = localsGivenThis(frame, call.desc, isStatic ? 0 : 1);
            // An inner class of an inner class reaches the bean through the one around it.
            boolean deeper =
                    call.name.equals("<init>") && !ownTypes.contains(owner) && call.owner.startsWith(owner + "$");
            if (!isStatic && locals.contains(0)) {
                made.add(call.name + call.desc);
            } else if (deeper || !locals.isEmpty()) {
                made.add(follow(call.owner, call.name, call.desc, locals));
            }
        } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
            Set<Integer> locals = localsGivenThis(frame, lambda.desc, 0);
            for (Object argument : lambda.bsmArgs) {
                if (argument instanceof Handle body && !locals.isEmpty()) {
                    made.add(
                            body.getTag() != Opcodes.H_INVOKESTATIC && locals.contains(0)
                                    ? body.getName() + body.getDesc()
                                    : follow(body.getOwner(), body.getName(), body.getDesc(), locals));
                }
            }
        } else if (instruction instanceof FieldInsnNode field
                && field.getOpcode() == Opcodes.PUTFIELD
                && THIS.equals(frame.getStack(frame.getStackSize() - 1))
                // The container may replace what a field of the bean starts with by the proxy.
                && !ownTypes.contains(field.owner)) {
            fieldsOfHelpers.add(field.owner + "." + field.name);
        }
    }

    /** Reads code that is handed the bean, and returns the name under which its calls are kept. */
    private String follow(String owner, String name, String descriptor, Set<Integer> locals) {
        String id = owner + "." + name + descriptor + locals;
        boolean creates = name.equals("<init>");
        Set<String> made = new HashSet<>();
        if (calls.putIfAbsent(id, made) == null && !(creates && ownTypes.contains(owner))) {
            List<MethodNode> methods = methodsOf(owner);
            methods.stream()
                    .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                    .forEach(method -> made.addAll(read(owner, method, locals)));
            // Whoever gets the new object may call any of its methods.
            if (creates) {
                methods.forEach(method -> made.addAll(read(owner, method, Set.of())));
            }
        }
        return id;
    }

    /** The local variables of a called method that start as the bean. */
    private static Set<Integer> localsGivenThis(Frame<BasicValue> frame, String descriptor, int receivers) {
        Set<Integer> locals = new TreeSet<>();
        int first = frame.getStackSize() - Type.getArgumentTypes(descriptor).length - receivers;
        for (int i = first, local = 0; i < frame.getStackSize(); i++) {
            if (THIS.equals(frame.getStack(i))) {
                locals.add(local);
            }
            local += frame.getStack(i).getSize();
        }
        return locals;
    }

    private static void warn(String type, Exception cause) {
        System.getLogger(OwnCalls.class.getName())
                .log(System.Logger.Level.WARNING, "Cannot look for calls to a bean's own writes in " + type, cause);
    }

    private final class MarksThis extends BasicInterpreter {
        private final Set<Integer> locals;

        MarksThis(Set<Integer> locals) {
            super(Opcodes.ASM9);
            this.locals = locals;
        }

        @Override
        public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            return locals.contains(local) ? THIS : super.newParameterValue(isInstanceMethod, local, type);
        }

        @Override
        public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value) throws AnalyzerException {
            boolean isThis = instruction instanceof FieldInsnNode field
                    ? field.getOpcode() == Opcodes.GETFIELD && fieldsOfHelpers.contains(field.owner + "." + field.name)
                    : instruction.getOpcode() == Opcodes.CHECKCAST && THIS.equals(value);
            return isThis ? THIS : super.unaryOperation(instruction, value);
        }

        /** A reference that is {@code this} on any path counts as {@code this}. */
        @Override
        public BasicValue merge(BasicValue first, BasicValue second) {
            return first.isReference() && second.isReference() && !first.equals(second)
                    ? THIS
                    : super.merge(first, second);
        }
    }
}
