package dev.gainsay.internal.constants;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** As much of a class file as its constants and calls need: the pool, the methods' code and the bootstrap arguments. */
final class ClassBytes {
    private static final int UTF8 = 1;
    private static final int INTEGER = 3;
    private static final int FLOAT = 4;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int HANDLE = 15;

    /** A field or method. Its owner is named with slashes. */
    record Member(String owner, String name, String descriptor) {}

    /** A method, whose instructions lie from {@code start} up to {@code end} in the file. */
    record Body(Member member, int start, int end) {}

    private final ByteBuffer bytes;

    /** Where each entry of the pool has its tag. */
    private final int[] pool;

    private final String name;
    private final List<String> supertypes = new ArrayList<>();
    private final List<Body> methods = new ArrayList<>();
    private final List<Integer> bootstraps = new ArrayList<>();

    ClassBytes(byte[] file) {
        bytes = ByteBuffer.wrap(file);
        pool = new int[u2(8)];
        bytes.position(10);
        for (int i = 1; i < pool.length; i++) {
            pool[i] = bytes.position();
            int tag = bytes.get();
            skip(
                    switch (tag) {
                        case UTF8 -> bytes.getChar();
                        case LONG, DOUBLE -> 8;
                        case CLASS, STRING, 16, 19, 20 -> 2;
                        case HANDLE -> 3;
                        default -> 4;
                    });
            i += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        skip(2);
        name = className(bytes.getChar());
        supertypes.add(className(bytes.getChar()));
        for (int left = bytes.getChar(); left > 0; left--) {
            supertypes.add(className(bytes.getChar()));
        }
        readMembers();
        readMembers();
        readBootstraps(attribute("BootstrapMethods"));
    }

    private void readMembers() {
        for (int left = bytes.getChar(); left > 0; left--) {
            skip(2);
            Member member = new Member(name, utf8(bytes.getChar()), utf8(bytes.getChar()));
            int code = attribute("Code");
            if (code > 0) {
                methods.add(new Body(member, code + 8, code + 8 + s4(code + 4)));
            }
        }
    }

    private void readBootstraps(int table) {
        for (int i = 0, at = table + 2; table > 0 && i < u2(table); i++, at += 4 + 2 * u2(at + 2)) {
            bootstraps.add(at);
        }
    }

    /** Reads past a table of attributes, and returns where the named one's content starts, or 0. */
    private int attribute(String wanted) {
        int found = 0;
        for (int left = bytes.getChar(); left > 0; left--) {
            boolean matches = utf8(bytes.getChar()).equals(wanted);
            int length = bytes.getInt();
            found = matches ? bytes.position() : found;
            skip(length);
        }
        return found;
    }

    private void skip(int count) {
        bytes.position(bytes.position() + count);
    }

    List<String> supertypes() {
        return supertypes;
    }

    List<Body> methods() {
        return methods;
    }

    /** Every class that the file names, which includes its nested classes and its permitted subclasses. */
    List<String> namedClasses() {
        List<String> names = new ArrayList<>();
        for (int i = 1; i < pool.length; i++) {
            if (pool[i] > 0 && u1(pool[i]) == CLASS) {
                names.add(className(i));
            }
        }
        return names;
    }

    /** A pool entry as a {@code Long}, {@code Double}, {@code String} or a handle's {@link Member}; else null. */
    @Nullable
    Object constant(int index) {
        int at = pool[index] + 1;
        return switch (u1(at - 1)) {
            case INTEGER -> Long.valueOf(s4(at));
            case LONG -> Long.valueOf(bytes.getLong(at));
            case FLOAT -> Double.valueOf(Float.toString(bytes.getFloat(at)));
            case DOUBLE -> Double.valueOf(bytes.getDouble(at));
            case STRING -> utf8(u2(at));
            case HANDLE -> member(u2(at + 1));
            default -> null;
        };
    }

    boolean isMethod(int index) {
        return index < pool.length
                && pool[index] > 0
                && (u1(pool[index]) == METHOD || u1(pool[index]) == INTERFACE_METHOD);
    }

    /** The source line of the instruction at a place in the file, or 0 if lines were not compiled in. */
    int lineAt(Body body, int instruction) {
        int attributes = body.end() + 2 + 8 * u2(body.end());
        int nearest = -1;
        int line = 0;
        for (int i = 0, at = attributes + 2; i < u2(attributes); i++, at += 6 + s4(at + 2)) {
            int entries = utf8(u2(at)).equals("LineNumberTable") ? u2(at + 6) : 0;
            for (int entry = at + 8; entry < at + 8 + 4 * entries; entry += 4) {
                if (u2(entry) >= nearest && body.start() + u2(entry) <= instruction) {
                    nearest = u2(entry);
                    line = u2(entry + 2);
                }
            }
        }
        return line;
    }

    Member member(int index) {
        return named(className(u2(pool[index] + 1)), index);
    }

    /** The name and descriptor of an {@code invokedynamic}. It has no owner. */
    Member callSite(int index) {
        return named("", index);
    }

    private Member named(String owner, int index) {
        int nameAndType = pool[u2(pool[index] + 3)];
        return new Member(owner, utf8(u2(nameAndType + 1)), utf8(u2(nameAndType + 3)));
    }

    /** The {@linkplain #constant constants} that an {@code invokedynamic} hands to its bootstrap method. */
    List<Object> bootstrapArguments(int index) {
        int at = bootstraps.get(u2(pool[index] + 1));
        List<Object> arguments = new ArrayList<>();
        for (int i = 0; i < u2(at + 2); i++) {
            Object argument = constant(u2(at + 4 + 2 * i));
            if (argument != null) {
                arguments.add(argument);
            }
        }
        return arguments;
    }

    String className(int index) {
        return index == 0 ? "" : utf8(u2(pool[index] + 1));
    }

    private String utf8(int index) {
        int at = pool[index] + 1;
        try {
            return DataInputStream.readUTF(
                    new DataInputStream(new ByteArrayInputStream(bytes.array(), at, u2(at) + 2)));
        } catch (IOException e) {
            throw new IllegalArgumentException("Entry " + index + " of the constant pool is no text.", e);
        }
    }

    int u1(int at) {
        return Byte.toUnsignedInt(bytes.get(at));
    }

    int u2(int at) {
        return bytes.getChar(at);
    }

    int s4(int at) {
        return bytes.getInt(at);
    }
}
