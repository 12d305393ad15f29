package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Members;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.lang.reflect.Member;
import java.math.MathContext;
import java.net.URI;
import java.net.URL;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Dictionary;
import java.util.EnumSet;
import java.util.Enumeration;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The members that yield those types of the JDK that are neither values nor collections. None touches the outside. */
final class JdkMakers {
    private static final Map<Class<?>, List<Member>> MAKERS = new HashMap<>();
    /** Packages of plain data, whose every public constructor and factory will do. */
    private static final Pattern HARMLESS =
            Pattern.compile("java\\.(text|time\\..*|awt\\.geom|sql)|javax\\.xml\\.namespace");

    static {
        add(Members.constructor(StringBuilder.class, String.class), StringBuilder.class);
        add(Members.constructor(StringBuffer.class, String.class), StringBuffer.class);
        add(Members.constructor(StringReader.class, String.class), StringReader.class, Reader.class, Readable.class);
        add(Members.constructor(BufferedReader.class, Reader.class), BufferedReader.class);
        add(Members.constructor(Scanner.class, String.class), Scanner.class);
        add(
                Members.constructor(ByteArrayInputStream.class, byte[].class),
                ByteArrayInputStream.class,
                InputStream.class);
        add(Members.constructor(BufferedInputStream.class, InputStream.class), BufferedInputStream.class);
        add(Members.constructor(DataInputStream.class, InputStream.class), DataInputStream.class, DataInput.class);
        add(Members.constructor(DataOutputStream.class, OutputStream.class), DataOutputStream.class, DataOutput.class);
        add(Members.constructor(PrintStream.class, OutputStream.class), PrintStream.class);
        add(Members.constructor(PrintWriter.class, Writer.class), PrintWriter.class);

        add(Members.method(CharBuffer.class, "wrap", char[].class), CharBuffer.class);
        add(Members.constructor(File.class, String.class), File.class);
        add(Members.method(File.class, "toPath"), Path.class);
        add(Members.method(URI.class, "create", String.class), URI.class);
        add(Members.method(URI.class, "toURL"), URL.class);
        add(Members.method(Pattern.class, "compile", String.class), Pattern.class);

        add(Members.constructor(Random.class, long.class), Random.class, java.util.random.RandomGenerator.class);
        add(
                Members.method(GregorianCalendar.class, "from", ZonedDateTime.class),
                GregorianCalendar.class,
                Calendar.class);
        add(Members.method(Clock.class, "fixed", Instant.class, ZoneId.class), Clock.class);
        add(Members.method(BitSet.class, "valueOf", byte[].class), BitSet.class);
        add(Members.method(BitSet.class, "valueOf", long[].class), BitSet.class);
        add(Members.constructor(AtomicInteger.class, int.class), AtomicInteger.class);
        add(Members.constructor(AtomicLong.class, long.class), AtomicLong.class);
        add(Members.constructor(AtomicBoolean.class, boolean.class), AtomicBoolean.class);
        add(Members.constructor(AtomicReference.class, Object.class), AtomicReference.class);
        add(Members.constructor(AbstractMap.SimpleEntry.class, Object.class, Object.class), Map.Entry.class);
        add(Members.constructor(java.util.Vector.class, Collection.class), java.util.Vector.class);
        add(Members.constructor(Hashtable.class, Map.class), Hashtable.class, Dictionary.class);
        add(
                Members.constructor(LinkedBlockingQueue.class, Collection.class),
                LinkedBlockingQueue.class,
                BlockingQueue.class);
        add(Members.method(EnumSet.class, "copyOf", Collection.class), EnumSet.class);
        add(Members.method(List.class, "iterator"), Iterator.class);
        add(Members.method(List.class, "listIterator"), ListIterator.class);
        add(Members.method(List.class, "spliterator"), Spliterator.class);
        add(Members.method(Collections.class, "enumeration", Collection.class), Enumeration.class);
        add(Members.method(Collection.class, "stream"), Stream.class);
        add(Members.method(Arrays.class, "stream", int[].class), IntStream.class);
        add(Members.method(Arrays.class, "stream", long[].class), LongStream.class);
        add(Members.method(Arrays.class, "stream", double[].class), DoubleStream.class);
        Stream.of(
                        Members.method(CompletableFuture.class, "completedFuture", Object.class),
                        Members.method(CompletableFuture.class, "failedFuture", Throwable.class))
                .forEach(maker -> add(maker, CompletableFuture.class, CompletionStage.class, Future.class));
        add(Members.method(ClassLoader.class, "getPlatformClassLoader"), ClassLoader.class);
        Stream.of("DECIMAL32", "DECIMAL64", "UNLIMITED")
                .forEach(name -> add(Members.field(MathContext.class, name), MathContext.class));
    }

    private JdkMakers() {}

    private static void add(Member maker, Class<?>... types) {
        for (Class<?> type : types) {
            MAKERS.computeIfAbsent(type, any -> new ArrayList<>()).add(maker);
        }
    }

    static List<Member> of(Class<?> type) {
        return MAKERS.getOrDefault(type, List.of());
    }

    /** Whether a type's own members may be searched for makers, as the code's own types' are. */
    static boolean isOpen(Class<?> type) {
        return type.isEnum()
                || Throwable.class.isAssignableFrom(type)
                || (HARMLESS.matcher(type.getPackageName()).matches() && !type.isInterface());
    }
}
