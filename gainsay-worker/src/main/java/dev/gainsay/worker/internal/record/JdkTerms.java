package dev.gainsay.worker.internal.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The terms of the JDK's values that hold no objects of the project's. Bytes and streams become texts, to be edited as such. */
final class JdkTerms {
    private static final int LONGEST_TEXT = 12_000;

    /** What is kept of a longer one. */
    private static final int START_OF_TEXT = 1_000;

    private JdkTerms() {}

    static SeedTerm literal(Object value) {
        String text = value.toString();
        return SeedTerm.of(
                Sort.LITERAL,
                value.getClass().getName(),
                text.length() > LONGEST_TEXT ? text.substring(0, START_OF_TEXT) : text);
    }

    static boolean isLong(SeedTerm term) {
        return term.is(Sort.LITERAL) && term.text().length() >= START_OF_TEXT;
    }

    static SeedTerm call(Executable target, SeedTerm... parts) {
        String owner = target.getDeclaringClass().getName();
        if (target instanceof Method method) {
            return SeedTerm.of(
                    Members.isStatic(method) ? Sort.STATIC_CALL : Sort.CALL, owner, signature(method), parts);
        }
        return SeedTerm.of(
                Sort.STATIC_CALL, owner, "<init>" + Type.getConstructorDescriptor((Constructor<?>) target), parts);
    }

    static String signature(Method method) {
        return method.getName() + Type.getMethodDescriptor(method);
    }

    /** Null if it is no such value. */
    static @Nullable SeedTerm of(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes(bytes);
        } else if (value instanceof char[] characters) {
            return call(Members.method(String.class, "toCharArray"), literal(new String(characters)));
        } else if (value instanceof Pattern pattern) {
            return call(
                    Members.method(Pattern.class, "compile", String.class, int.class),
                    literal(pattern.pattern()),
                    literal(pattern.flags()));
        } else if (value instanceof TimeZone zone) {
            return call(Members.method(TimeZone.class, "getTimeZone", String.class), literal(zone.getID()));
        } else if (value instanceof Date date && value.getClass() == Date.class) {
            return call(
                    Members.constructor(Date.class, long.class),
                    literal(date.toInstant().toEpochMilli()));
        } else if (!value.getClass().isArray()
                && ValueExprs.of(value) instanceof Expr.Call made
                && made.arguments().stream().allMatch(Expr.Literal.class::isInstance)) {
            return call(
                    made.target(),
                    made.arguments().stream()
                            .map(argument -> ((Expr.Literal) argument).value())
                            .map(argument -> argument == null ? SeedTerm.NULL : literal(argument))
                            .toArray(SeedTerm[]::new));
        }
        return null;
    }

    private static SeedTerm bytes(byte[] all) {
        byte[] bytes = all.length > LONGEST_TEXT ? Arrays.copyOf(all, START_OF_TEXT) : all;
        boolean isText = Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
        return call(
                Members.method(String.class, "getBytes", Charset.class),
                literal(new String(bytes, isText ? UTF_8 : ISO_8859_1)),
                SeedTerm.of(Sort.CONSTANT, StandardCharsets.class.getName(), isText ? "UTF_8" : "ISO_8859_1"));
    }

    /** A stream of what is left in one, as far as that can be read without waiting and then put back; or null. */
    static @Nullable SeedTerm ofStream(Object value) {
        try {
            if (value instanceof InputStream in && in.markSupported()) {
                in.mark(LONGEST_TEXT + 2);
                byte[] bytes = in.readNBytes(Math.min(in.available(), LONGEST_TEXT + 1));
                in.reset();
                return call(Members.constructor(ByteArrayInputStream.class, byte[].class), bytes(bytes));
            } else if (value instanceof Reader in && in.markSupported()) {
                in.mark(LONGEST_TEXT + 2);
                char[] text = new char[LONGEST_TEXT + 1];
                int length = in.ready() ? Math.max(0, in.read(text)) : 0;
                in.reset();
                return call(
                        Members.constructor(StringReader.class, String.class), literal(new String(text, 0, length)));
            }
            return null;
        } catch (IOException closed) {
            return null;
        }
    }

    /** {@code new ArrayList<>(Arrays.asList(…))}, or the same for another collection. */
    static SeedTerm collection(Class<?> type, List<SeedTerm> elements) {
        return call(
                Members.constructor(type, java.util.Collection.class),
                call(
                        Members.method(Arrays.class, "asList", Object[].class),
                        new SeedTerm(Sort.ARRAY, Object[].class.getName(), "", elements)));
    }
}
