package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Converted;
import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Scalar;
import dev.gainsay.internal.derive.Sequence;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.gen.FilePlan;
import dev.gainsay.internal.regex.Matching;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JDK's addresses, paths, SQL times and exceptions, made by calls that touch neither the network nor the user's files. */
final class JdkObjects {
    /** Names and addresses that are reserved for tests and documentation, so that code which opens one meets nobody. */
    static final String HOST = "([a-z][a-z0-9]{0,7}\\.){1,2}(test|example|invalid)";

    private static final String SEGMENT = "([a-zA-Z0-9._~+-]|%20|%2F|%C3%A9){0,8}";
    private static final String REST =
            "(\\?[a-z]{1,4}=" + SEGMENT + "(&[a-z]{1,4}(=" + SEGMENT + ")?){0,2})?(#[a-z]{0,4})?";
    private static final String URIS = "(https?|ftp|wss)://([a-z]{1,4}(:[a-z]{1,4})?@)?(" + HOST
            + "|192\\.0\\.2\\.[1-9]|\\[2001:db8::[1-9]\\])(:[1-9][0-9]{0,3})?(/" + SEGMENT + "){0,4}" + REST
            + "|/?[a-z]{1,8}(/" + SEGMENT + "){0,3}" + REST
            + "|urn:[a-z]{2,6}:[a-z0-9]{1,8}|mailto:[a-z]{1,8}@" + HOST;

    /** What stands beside an exception's own class where it is wide: those that handlers commonly tell apart. */
    private static final List<Class<?>> THROWN = List.of(
            RuntimeException.class,
            IllegalArgumentException.class,
            IllegalStateException.class,
            NullPointerException.class,
            UncheckedIOException.class,
            IOException.class,
            FileNotFoundException.class,
            SocketTimeoutException.class,
            InterruptedException.class,
            TimeoutException.class,
            AssertionError.class);

    private static final Set<Class<?>> EXCEPTION_PARTS = Set.of(String.class, Throwable.class, IOException.class);

    private JdkObjects() {}

    static List<Recipe> of(Class<?> type) {
        Method conversion = fromJavaTime(type);
        if (conversion != null) {
            return List.of(calling(conversion));
        } else if (type == URI.class) {
            return List.of(new Recipe(
                    List.of(), none -> MadeValue.of(Members.method(type, "create", String.class), matching(URIS))));
        } else if (type == Path.class) {
            return List.of(new Recipe(
                    List.of(),
                    none -> FilePlan.any(new Scalar<>(String.class, tape -> tape.text(0, Integer.MAX_VALUE)))));
        } else if (type == InetAddress.class) {
            return List.of(address(4), address(16));
        } else if (Throwable.class.isAssignableFrom(type)) {
            return Stream.concat(Stream.of(type), THROWN.stream().filter(type::isAssignableFrom))
                    .distinct()
                    .flatMap(JdkObjects::plainConstructors)
                    .map(JdkObjects::calling)
                    .toList();
        }
        return List.of();
    }

    /** The factory of an old date class from its counterpart. They go by name, since {@code java.sql} may be absent. */
    static @Nullable Method fromJavaTime(Class<?> type) {
        return switch (type.getName()) {
            case "java.util.Date", "java.sql.Timestamp" -> Members.method(type, "from", Instant.class);
            case "java.sql.Date" -> Members.method(type, "valueOf", LocalDate.class);
            case "java.sql.Time" -> Members.method(type, "valueOf", LocalTime.class);
            default -> null;
        };
    }

    /** Those that take nothing, a message, or a message and a cause. Later JDKs add others, which would change the order. */
    private static Stream<Constructor<?>> plainConstructors(Class<?> type) {
        return Stream.of(type.getConstructors())
                .filter(each -> !Modifier.isAbstract(type.getModifiers())
                        && EXCEPTION_PARTS.containsAll(List.of(each.getParameterTypes()))
                        && (each.getParameterCount() == 0 || each.getParameterTypes()[0] == String.class))
                .sorted(Members.STABLE_ORDER);
    }

    private static Recipe calling(Executable maker) {
        return new Recipe(
                Stream.of(maker.getParameterTypes()).map(Shape::of).toList(), plans -> new MadeValue(maker, plans));
    }

    private static Plan<String> matching(String regex) {
        return Matching.plan(Pattern.compile(regex), 0, Integer.MAX_VALUE);
    }

    /** It is given a name, so that {@code getHostName} does not look one up. */
    private static Recipe address(int length) {
        Plan<Byte> octet = new Scalar<>(byte.class, tape -> (byte) tape.integer(0, 255));
        Plan<byte[]> octets =
                new Converted<>(new Sequence<>(byte.class, octet, length, length), JdkObjects::bytes, array -> array);
        Method maker = Members.method(InetAddress.class, "getByAddress", String.class, byte[].class);
        return new Recipe(List.of(), none -> MadeValue.of(maker, matching(HOST), octets));
    }

    private static byte[] bytes(List<Byte> values) {
        byte[] bytes = new byte[values.size()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = values.get(i);
        }
        return bytes;
    }
}
