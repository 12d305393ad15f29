package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Abridged;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.gen.FileNames;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Arguments that belong to the surroundings: files, clocks, bytes in a wrapping, and streams that behave as real ones may. */
public final class WorldArguments {
    /** Scenarios make these on a side. An example declares classes of the same names, from the texts beside them. */
    public static final List<Class<?>> STREAMS = List.of(FaultyInput.class, FaultyOutput.class, FaultyWriter.class);

    private static final String PACKAGE = WorldArguments.class.getPackageName() + ".";
    private static final int MOST_FAULTS = 3;
    private static final Literal UNLIMITED = new Literal(Integer.MAX_VALUE, int.class);
    private static final Call NEW_FLAG = Call.of(Members.constructor(AtomicBoolean.class));
    private static final Expr UTF_8 = new Expr.Read(Members.field(StandardCharsets.class, "UTF_8"), null);
    private static final Set<Class<?>> TYPES = Set.of(
            File.class,
            Path.class,
            Clock.class,
            InstantSource.class,
            byte[].class,
            InputStream.class,
            Reader.class,
            OutputStream.class,
            Writer.class);

    private WorldArguments() {}

    public static boolean concerns(Class<?> type) {
        return TYPES.contains(type);
    }

    /**
     * Draws a value of a type that this {@link #concerns}.
     *
     * @param plain draws one that has nothing to do with the surroundings
     * @param sinks gets the flags that say whether a stream was closed
     */
    public static Expr draw(Class<?> type, Plan<?> plain, Wrappings wrappings, List<Local> sinks, Tape tape) {
        if (type == File.class || type == Path.class) {
            // Any other name comes on top, so that shrinking prefers the folder for which a test has a stand-in.
            Expr file = type == File.class ? file(tape) : Call.on(file(tape), Members.method(File.class, "toPath"));
            Chance chance = tape.chance();
            int planned = chance != null && chance.oneIn(6) ? 1 : 0;
            for (int i = 0; tape.more(i, planned, 0, 1); i++) {
                file = plain.expression(tape);
                tape.close();
            }
            return file;
        }
        if (InstantSource.class.isAssignableFrom(type)) {
            return tape.flag(0.4) ? plain.expression(tape) : runningClock(tape);
        }
        Expr value = plain.expression(tape);
        if (type == byte[].class) {
            return wrappings.wrap(value, tape);
        }
        Expr stream = type == Reader.class ? bytesOf(value) : value;
        Class<?> sort = type == Reader.class ? InputStream.class : type;
        Expr faulty = stream == null ? null : faulty(sort, stream, sinks, tape);
        if (faulty == null || faulty == stream) {
            return value;
        } else if (type == Reader.class) {
            faulty = Call.of(
                    Members.constructor(InputStreamReader.class, InputStream.class, Charset.class), faulty, UTF_8);
        }
        return new Local(type, faulty, sort == InputStream.class ? "in" : "stream");
    }

    /** The system's, which is simulated, so that time passes for the code that is handed it. */
    private static Expr runningClock(Tape tape) {
        if (!tape.flag(0.3)) {
            return Call.of(Members.method(Clock.class, "systemUTC"));
        }
        Expr zone = ValueExprs.of(ZoneId.of(StartInstants.ZONES.get(tape.pick(StartInstants.ZONES.size()))));
        return Call.of(Members.method(Clock.class, "system", ZoneId.class), zone);
    }

    private static Expr file(Tape tape) {
        String name = FileNames.draw(tape) + (tape.flag(0.1) ? "/" + FileNames.draw(tape) : "");
        return Call.of(
                Members.constructor(File.class, String.class),
                new Literal(Surroundings.ARGUMENT_FOLDER + "/" + name, String.class));
    }

    /** A stream of the bytes of a reader's text, or null if it is no plain reader. */
    private static @Nullable Expr bytesOf(Expr reader) {
        if (!(reader instanceof Call call && call.type() == StringReader.class)) {
            return null;
        }
        Expr bytes = Call.on(call.arguments().get(0), Members.method(String.class, "getBytes", Charset.class), UTF_8);
        return Call.of(Members.constructor(ByteArrayInputStream.class, byte[].class), bytes);
    }

    /** Each fault is a layer of its own, so that shrinking leaves only those that are needed. */
    private static Expr faulty(Class<?> type, Expr plain, List<Local> sinks, Tape tape) {
        Expr stream = plain;
        Chance chance = tape.chance();
        int planned = chance == null || chance.oneIn(2) ? 0 : 1 + chance.below(2);
        for (int i = 0; tape.more(i, planned, 0, MOST_FAULTS); i++) {
            int fault = tape.pick(type == InputStream.class ? 3 : 2);
            if (fault == 0) {
                Local closed = new Local(AtomicBoolean.class, NEW_FLAG, "closed");
                sinks.add(closed);
                stream = new Abridged(
                        layer(type, stream, UNLIMITED, UNLIMITED, closed), "notingClose", List.of(closed, stream));
            } else if (fault == 1) {
                Expr count = amount(0, tape);
                stream = new Abridged(
                        layer(type, stream, UNLIMITED, count, NEW_FLAG), "failingAfter", List.of(count, stream));
            } else {
                Expr count = amount(1, tape);
                stream = new Abridged(
                        layer(type, stream, count, UNLIMITED, NEW_FLAG), "readingAtMost", List.of(count, stream));
            }
            tape.close();
        }
        return stream;
    }

    private static Expr amount(int least, Tape tape) {
        Chance chance = tape.chance();
        return new Literal(
                (int) tape.integer(least, 1 << 16, least + (chance == null ? 0 : chance.early(24))), int.class);
    }

    private static Expr layer(Class<?> type, Expr inner, Expr most, Expr failAfter, Expr closed) {
        if (type == InputStream.class) {
            return Call.of(FaultyInput.class.getConstructors()[0], inner, most, failAfter, closed);
        }
        Class<?> faulty = type == Writer.class ? FaultyWriter.class : FaultyOutput.class;
        return Call.of(faulty.getConstructors()[0], inner, failAfter, closed);
    }

    /** Makes code that mentions the {@link #STREAMS} plain Java. */
    public static String declaringStreams(String code) {
        StringBuilder declarations = new StringBuilder();
        for (Class<?> type : STREAMS) {
            if (code.contains(type.getName())) {
                try (InputStream text = type.getResourceAsStream(type.getSimpleName() + ".txt")) {
                    declarations.append(
                            new String(Objects.requireNonNull(text).readAllBytes(), StandardCharsets.UTF_8));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return declarations.isEmpty() ? code : declarations + code.replace(PACKAGE, "");
    }
}
