package dev.gainsay.agent.internal.hook;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Follows the calls of this JDK's file classes, from all that they offer to the native methods at the end, and stops at
 * each hook. An object that only a hooked method makes, such as a view of attributes, is thus never met.
 */
final class UnhookedNatives {
    private static final List<String> PACKAGES = List.of(
            "java.base/java/io",
            "java.base/java/nio/file",
            "java.base/java/nio/file/spi",
            "java.base/sun/nio/fs",
            "java.prefs/java/util/prefs");

    /** Static initialisers make these, and they are not followed. */
    private static final Set<String> ALWAYS_THERE = Set.of(
            "java/io/FileSystem",
            "java/nio/file/FileSystem",
            "java/nio/file/spi/FileSystemProvider",
            "java/nio/file/spi/FileTypeDetector",
            "java/util/prefs/PreferencesFactory");

    private record Method(ClassNode owner, MethodNode code) {
        @Override
        public String toString() {
            return owner.name + "." + code.name + code.desc;
        }
    }

    /** A call whose target depends on its receiver. */
    private record Call(String owner, String name, String descriptor) {}

    private final Map<String, ClassNode> classes = new TreeMap<>();

    UnhookedNatives() throws IOException {
        for (String folder : PACKAGES) {
            try (Stream<Path> files = Files.list(Path.of(URI.create("jrt:/" + folder)))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    ClassNode type = new ClassNode();
                    new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_DEBUG);
                    classes.put(type.name, type);
                }
            }
        }
    }

    /** Each native method that is reached without passing a method that {@code stops}, with a way to it. */
    Map<String, String> find(Predicate<String> stops) {
        return new Walk(stops).natives();
    }

    /** The class itself and all above it, the superclasses first. Those of other packages are known only by name. */
    private List<String> ancestors(String name) {
        List<String> all = new ArrayList<>(List.of(name));
        ClassNode type = classes.get(name);
        if (type != null) {
            all.addAll(ancestors(type.superName));
            type.interfaces.forEach(each -> all.addAll(ancestors(each)));
        }
        return all;
    }

    private Stream<Method> resolve(String type, String name, String descriptor) {
        return ancestors(type).stream()
                .filter(classes::containsKey)
                .map(classes::get)
                .flatMap(owner -> owner.methods.stream().map(code -> new Method(owner, code)))
                .filter(method -> method.code.name.equals(name) && method.code.desc.equals(descriptor))
                .filter(method -> (method.code.access & Opcodes.ACC_ABSTRACT) == 0)
                .limit(1);
    }

    private final class Walk {
        private final Predicate<String> stops;
        private final Map<Method, String> ways = new HashMap<>();
        private final Deque<Method> pending = new ArrayDeque<>();
        private final Map<String, String> made = new HashMap<>();
        private final Map<Call, String> calls = new HashMap<>();

        Walk(Predicate<String> stops) {
            this.stops = stops;
        }

        Map<String, String> natives() {
            classes.values().forEach(this::offer);
            do {
                while (!pending.isEmpty()) {
                    follow(pending.remove());
                }
                made.keySet().forEach(this::dispatch);
            } while (!pending.isEmpty());
            Map<String, String> natives = new TreeMap<>();
            ways.forEach((method, way) -> {
                if ((method.code.access & Opcodes.ACC_NATIVE) != 0) {
                    natives.put(method.owner.name + "." + method.code.name, way);
                }
            });
            return natives;
        }

        private void offer(ClassNode type) {
            boolean isPublic = (type.access & Opcodes.ACC_PUBLIC) != 0;
            boolean isApi = isPublic && type.name.startsWith("java/");
            if (isApi
                    || ((type.access & Opcodes.ACC_ABSTRACT) == 0
                            && ancestors(type.name).stream().anyMatch(ALWAYS_THERE::contains))) {
                made.put(type.name, "");
            }
            for (MethodNode code : isPublic ? type.methods : List.<MethodNode>of()) {
                if ((code.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) == 0) {
                    continue;
                }
                if ((code.access & Opcodes.ACC_STATIC) != 0 || code.name.equals("<init>")) {
                    reach(new Method(type, code), "");
                } else if (isApi) {
                    calls.put(new Call(type.name, code.name, code.desc), "");
                }
            }
        }

        /** Of a class from another package nothing is known, so whoever has such an object may call all that is public. */
        private void dispatch(String type) {
            List<String> above = ancestors(type);
            calls.forEach((call, way) -> {
                if (above.contains(call.owner)) {
                    resolve(type, call.name, call.descriptor).forEach(method -> reach(method, way));
                }
            });
            if (above.stream().anyMatch(each -> !classes.containsKey(each) && !each.equals("java/lang/Object"))) {
                above.stream()
                        .filter(classes::containsKey)
                        .flatMap(each -> classes.get(each).methods.stream())
                        .filter(code -> (code.access & Opcodes.ACC_PUBLIC) != 0 && !code.name.equals("<init>"))
                        .flatMap(code -> resolve(type, code.name, code.desc))
                        .forEach(method -> reach(method, made.get(type)));
            }
        }

        private void reach(Method method, String way) {
            if (!stops.test(method.toString())
                    && ways.putIfAbsent(method, way + " > " + method.owner.name + "." + method.code.name) == null) {
                pending.add(method);
            }
        }

        private void follow(Method method) {
            String way = ways.get(method);
            for (AbstractInsnNode instruction : method.code.instructions) {
                if (instruction instanceof TypeInsnNode type && type.getOpcode() == Opcodes.NEW) {
                    made.putIfAbsent(type.desc, way);
                } else if (instruction instanceof MethodInsnNode call) {
                    boolean isExact =
                            call.getOpcode() == Opcodes.INVOKESTATIC || call.getOpcode() == Opcodes.INVOKESPECIAL;
                    call(new Call(call.owner, call.name, call.desc), isExact, way);
                } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
                    for (Object argument : lambda.bsmArgs) {
                        if (argument instanceof Handle body && body.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                            call(new Call(body.getOwner(), body.getName(), body.getDesc()), true, way);
                        }
                    }
                }
            }
        }

        private void call(Call call, boolean isExact, String way) {
            if (isExact) {
                resolve(call.owner, call.name, call.descriptor).forEach(method -> reach(method, way));
            }
            if (!call.name.equals("<init>")) {
                calls.putIfAbsent(call, way);
            }
        }
    }
}
