package io.github.cuckooguard.annotations.spi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Reads from class files which of a bean's methods call which on {@code this}. A method is its name and descriptor. */
final class OwnCalls {
    private static final int VERSION_OFFSET = 4;
    private static final BasicValue THIS = new BasicValue(Type.getObjectType("this"));

    private final Map<String, Set<String>> calls = new HashMap<>();

    OwnCalls(Collection<Class<?>> types) {
        types.stream().filter(type -> type.getClassLoader() != null).forEach(this::read);
    }

    Set<String> from(String method) {
        return calls.getOrDefault(method, Set.of());
    }

    /** A generated class has no file, and adds nothing. */
    private void read(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            if (file != null) {
                // ASM refuses a version that it does not know, though the instructions are the same.
                ByteBuffer bytes = ByteBuffer.wrap(file.readAllBytes()).putInt(VERSION_OFFSET, Opcodes.V17);
                ClassNode node = new ClassNode();
                new ClassReader(bytes.array()).accept(node, ClassReader.SKIP_DEBUG);
                for (MethodNode method : node.methods) {
                    read(node.name, method);
                }
            }
        } catch (IOException | AnalyzerException | IllegalArgumentException e) {
            System.getLogger(OwnCalls.class.getName())
                    .log(System.Logger.Level.WARNING, "Cannot look for calls to its own writes in " + type, e);
        }
    }

    private void read(String owner, MethodNode method) throws AnalyzerException {
        Set<String> made = calls.computeIfAbsent(method.name + method.desc, unused -> new HashSet<>());
        Frame<BasicValue>[] frames = new Analyzer<>(new MarksThis()).analyze(owner, method);
        for (int i = 0; i < frames.length; i++) {
            AbstractInsnNode instruction = method.instructions.get(i);
            if (frames[i] == null) {
                continue;
            }
            if (instruction instanceof MethodInsnNode call) {
                if (call.getOpcode() != Opcodes.INVOKESTATIC && isThis(frames[i], call.desc, 1)) {
                    made.add(call.name + call.desc);
                }
            } else if (instruction instanceof InvokeDynamicInsnNode lambda && isThis(frames[i], lambda.desc, 0)) {
                for (Object argument : lambda.bsmArgs) {
                    if (argument instanceof Handle body) {
                        made.add(body.getName() + body.getDesc());
                    }
                }
            }
        }
    }

    /** Whether the first operand of a call is {@code this}. */
    private static boolean isThis(Frame<BasicValue> frame, String descriptor, int receivers) {
        int operands = Type.getArgumentTypes(descriptor).length + receivers;
        return operands > 0 && THIS.equals(frame.getStack(frame.getStackSize() - operands));
    }

    private static final class MarksThis extends BasicInterpreter {
        MarksThis() {
            super(Opcodes.ASM9);
        }

        @Override
        public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            return isInstanceMethod && local == 0 ? THIS : super.newParameterValue(isInstanceMethod, local, type);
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
