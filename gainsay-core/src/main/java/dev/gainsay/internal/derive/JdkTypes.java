package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Members;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.lang.reflect.Member;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The one table of the JDK's types that are neither values nor collections: what makes each, and what stands for each of
 * the abstract ones. A row is looked up only when asked for, so a property loads no class that it does not use.
 */
public final class JdkTypes {
    /** Packages of plain data, whose every public constructor and factory will do. */
    private static final Pattern HARMLESS =
            Pattern.compile("java\\.(text|time\\..*|awt\\.geom|sql)|javax\\.xml\\.namespace");

    /**
     * The types whose values serve for an abstract one, the simplest first.
     *
     * @param inProperties their order is part of the stored format
     */
    public record StandIns(List<Shape> inProperties, List<Shape> inScenarios) {
        private static final StandIns NONE = new StandIns(List.of(), List.of());
    }

    private JdkTypes() {}

    /** The members that yield a type, of which a property uses only the first. None touches the outside. */
    public static List<Member> makers(Class<?> type) {
        return switch (type.getName()) {
            case "java.lang.StringBuilder", "java.lang.StringBuffer", "java.io.File", "java.util.Scanner" ->
                made(type, String.class);
            case "java.io.StringReader", "java.io.Reader", "java.lang.Readable" ->
                made(StringReader.class, String.class);
            case "java.io.BufferedReader" -> made(type, Reader.class);
            case "java.io.ByteArrayInputStream", "java.io.InputStream" ->
                made(ByteArrayInputStream.class, byte[].class);
            case "java.io.BufferedInputStream" -> made(type, InputStream.class);
            case "java.io.DataInputStream", "java.io.DataInput" -> made(DataInputStream.class, InputStream.class);
            case "java.io.DataOutputStream", "java.io.DataOutput" -> made(DataOutputStream.class, OutputStream.class);
            case "java.io.PrintStream" -> made(type, OutputStream.class);
            case "java.io.PrintWriter" -> made(type, Writer.class);
            case "java.nio.ByteBuffer" -> got(type, "wrap", byte[].class);
            case "java.nio.CharBuffer" -> got(type, "wrap", char[].class);
            case "java.nio.file.Path" -> got(File.class, "toPath");
            case "java.net.URI" -> got(type, "create", String.class);
            case "java.net.URL" -> got(URI.class, "toURL");
            case "java.util.regex.Pattern" -> got(type, "compile", String.class);
            case "java.util.Random", "java.util.random.RandomGenerator" -> made(Random.class, long.class);
            case "java.util.GregorianCalendar", "java.util.Calendar" ->
                got(GregorianCalendar.class, "from", ZonedDateTime.class);
            case "java.time.Clock" -> got(type, "fixed", Instant.class, ZoneId.class);
            case "java.util.BitSet" ->
                List.of(Members.method(type, "valueOf", byte[].class), Members.method(type, "valueOf", long[].class));
            case "java.util.concurrent.atomic.AtomicInteger" -> made(type, int.class);
            case "java.util.concurrent.atomic.AtomicLong" -> made(type, long.class);
            case "java.util.concurrent.atomic.AtomicBoolean" -> made(type, boolean.class);
            case "java.util.concurrent.atomic.AtomicReference" -> made(type, Object.class);
            case "java.util.Map$Entry" -> made(AbstractMap.SimpleEntry.class, Object.class, Object.class);
            case "java.util.Vector" -> made(type, Collection.class);
            case "java.util.Hashtable", "java.util.Dictionary" -> made(Hashtable.class, Map.class);
            case "java.util.concurrent.LinkedBlockingQueue", "java.util.concurrent.BlockingQueue" ->
                made(LinkedBlockingQueue.class, Collection.class);
            case "java.util.EnumSet" -> got(type, "copyOf", Collection.class);
            case "java.util.Iterator" -> got(List.class, "iterator");
            case "java.util.ListIterator" -> got(List.class, "listIterator");
            case "java.util.Spliterator" -> got(List.class, "spliterator");
            case "java.util.Enumeration" -> got(Collections.class, "enumeration", Collection.class);
            case "java.util.stream.Stream" -> got(Collection.class, "stream");
            case "java.util.stream.IntStream" -> got(Arrays.class, "stream", int[].class);
            case "java.util.stream.LongStream" -> got(Arrays.class, "stream", long[].class);
            case "java.util.stream.DoubleStream" -> got(Arrays.class, "stream", double[].class);
            case "java.util.concurrent.CompletableFuture",
                    "java.util.concurrent.CompletionStage",
                    "java.util.concurrent.Future" ->
                List.of(
                        Members.method(CompletableFuture.class, "completedFuture", Object.class),
                        Members.method(CompletableFuture.class, "failedFuture", Throwable.class));
            case "java.lang.ClassLoader" -> got(type, "getPlatformClassLoader");
            case "java.math.MathContext" ->
                Stream.of("DECIMAL32", "DECIMAL64", "UNLIMITED")
                        .<Member>map(name -> Members.field(type, name))
                        .toList();
            default -> List.of();
        };
    }

    private static List<Member> made(Class<?> type, Class<?>... parameters) {
        return List.of(Members.constructor(type, parameters));
    }

    private static List<Member> got(Class<?> owner, String method, Class<?>... parameters) {
        return List.of(Members.method(owner, method, parameters));
    }

    public static StandIns standIns(Class<?> type) {
        return switch (type.getName()) {
            case "java.lang.Object" -> new StandIns(shapes(Integer.class, String.class), anything());
            case "java.io.Serializable" ->
                new StandIns(shapes(Integer.class, String.class), shapes(String.class, Integer.class));
            case "java.lang.Number" ->
                new StandIns(
                        shapes(Integer.class, Long.class, Double.class, BigDecimal.class),
                        shapes(
                                Integer.class,
                                Double.class,
                                Long.class,
                                Float.class,
                                BigDecimal.class,
                                BigInteger.class));
            case "java.lang.CharSequence" ->
                new StandIns(shapes(String.class), shapes(String.class, StringBuilder.class));
            case "java.lang.Enum" -> new StandIns(List.of(), shapes(TimeUnit.class));
            case "java.time.temporal.Temporal", "java.time.temporal.TemporalAccessor" ->
                new StandIns(
                        List.of(), shapes(LocalDate.class, LocalDateTime.class, Instant.class, ZonedDateTime.class));
            case "java.time.temporal.TemporalUnit" -> new StandIns(List.of(), shapes(ChronoUnit.class));
            default -> StandIns.NONE;
        };
    }

    private static List<Shape> anything() {
        return Stream.of(
                        shapes(String.class, Integer.class, Long.class, Double.class, Boolean.class, Character.class),
                        shapes(Float.class, BigDecimal.class),
                        List.of(
                                new Shape(List.class, shapes(Object.class)),
                                new Shape(Map.class, shapes(String.class, Object.class))),
                        shapes(int[].class, Object[].class, byte[].class, TimeUnit.class))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Shape> shapes(Class<?>... types) {
        return Stream.of(types).map(Shape::of).toList();
    }

    /** Whether a type's own members may be searched for makers, as those of the code under examination are. */
    public static boolean isOpen(Class<?> type) {
        return type.isEnum()
                || Throwable.class.isAssignableFrom(type)
                || (HARMLESS.matcher(type.getPackageName()).matches() && !type.isInterface());
    }
}
