package dev.gainsay.diff.internal.confirm;

import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.Ending.Kind;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.ReplayRequest;
import dev.gainsay.worker.internal.protocol.ReplaySetup;
import dev.gainsay.worker.internal.protocol.ThrowSite;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a listing into an example if it compiles against every side and ends the same way on each, time after time. */
public final class Confirmer implements AutoCloseable {
    private static final long HANG_MILLIS = 5500;
    /** What does not hang must end well within the time that makes a hang. */
    private static final long FINISH_MILLIS = 1500;

    /** Filling the replay's stack takes most of a second, and several where memory is slow to come. */
    private static final long OVERFLOW_MILLIS = 8000;

    private static final int LEAST_ROUNDS = 3;
    /** Identity hashes give two objects one order or the other, so quick examples are repeated more often. */
    private static final int MOST_ROUNDS = 10;

    private static final long EXTRA_ROUNDS_NANOS = Duration.ofMillis(150).toNanos();
    private static final int SHOWN = 200;

    /** What {@code Object}'s own {@code toString} gives. */
    private static final Pattern OPAQUE = Pattern.compile("[A-Z][\\w$/]*@[0-9a-f]{1,8}\\b");

    private final List<ExampleCompiler> compilers = new ArrayList<>();
    private final MemberMap members;
    private final ReplayJvms quick;
    /** With the JVM's best compiler, so that slow code is not taken for endless code. */
    private final ReplayJvms slow;

    /** Both lists have an entry for each side, the old first. */
    public Confirmer(ChildJvms childJvms, List<List<Path>> classPaths, List<Environment> environments)
            throws IOException {
        this(childJvms, classPaths, environments, MemberMap.NONE);
    }

    /** The same for sides of which the second has other names for some of the first's members. */
    public Confirmer(
            ChildJvms childJvms, List<List<Path>> classPaths, List<Environment> environments, MemberMap members)
            throws IOException {
        this.members = members;
        int release = environments.stream().mapToInt(Environment::release).min().orElseThrow();
        for (List<Path> classPath : classPaths) {
            compilers.add(new ExampleCompiler(classPath, release));
        }
        ReplaySetup setup = new ReplaySetup(classPaths.stream()
                .map(entries -> entries.stream().map(Path::toString).toList())
                .toList());
        quick = new ReplayJvms(childJvms, environments, setup, List.of("-XX:TieredStopAtLevel=1"));
        slow = new ReplayJvms(childJvms, environments, setup, List.of());
    }

    /** Does beforehand what the first example would wait for. */
    public void warmUp() throws IOException {
        quick.open(0);
        compilers.get(0).compile("return java.util.List.of(\"\").get(0);", null);
    }

    /**
     * What came of replaying a listing.
     *
     * @param example null if no difference showed
     * @param ran whether it compiled and ran on both sides. If not, the lack of an example says nothing of the code
     */
    public record Confirmation(@Nullable ReplayedExample example, boolean ran) {}

    /** Null if the listing shows no difference. */
    public @Nullable ReplayedExample confirm(Listing listing, @Nullable String inPackage, boolean mayHang) {
        return attempt(listing, inPackage, mayHang).example();
    }

    /** One thread may replay what may hang while another replays the rest. */
    public Confirmation attempt(Listing listing, @Nullable String inPackage, boolean mayHang) {
        for (String code : List.of(listing.code(), listing.erased())) {
            Listing first = Objects.requireNonNullElse(listing.reference(), listing);
            Map<String, byte[]> before =
                    compilers.get(0).compile(code.equals(listing.code()) ? first.code() : first.erased(), inPackage);
            String newCode = before == null ? code : newCode(code, inPackage);
            Map<String, byte[]> after = before == null ? null : compilers.get(1).compile(newCode, inPackage);
            if (before != null && after != null) {
                SimulatedReplays replays = new SimulatedReplays(mayHang ? slow : quick, listing.given());
                List<Ending> endings = replay(
                        replays,
                        List.of(before, listing.reference() == null && newCode.equals(code) ? before : after),
                        ExampleCompiler.className(inPackage),
                        mayHang);
                if (endings == null) {
                    return new Confirmation(
                            null, replays.endings().stream().noneMatch(ending -> ending.kind() == Kind.UNKNOWN));
                }
                ReplayedExample example = new ReplayedExample(
                        code,
                        newCode,
                        listing.brief(),
                        inPackage,
                        shown(endings.get(0), endings.get(1), first),
                        shown(endings.get(1), endings.get(0), listing),
                        listing.usesNull(),
                        endings.get(1).kind() == Kind.THROWS
                                ? ThrowSite.place(endings.get(1).plain())
                                : null,
                        first.equals(listing) ? "" : first.brief(),
                        replays.given());
                return new Confirmation(example, true);
            }
        }
        return new Confirmation(null, false);
    }

    /** Code for the first side, as the second must spell it. */
    public String newCode(String code, @Nullable String inPackage) {
        return compilers.get(0).translate(code, inPackage, members);
    }

    /** Whether some code compiles against every side, and returns there. */
    public boolean returns(String code, @Nullable String inPackage) {
        return IntStream.range(0, compilers.size()).allMatch(side -> returned(side, code, inPackage) != null);
    }

    /** Whether some code returns the same on both sides, and all of that shows in its text. */
    public boolean returnsAlike(String code, @Nullable String inPackage) {
        String before = returned(0, code, inPackage);
        return before != null && !OPAQUE.matcher(before).find() && before.equals(returned(1, code, inPackage));
    }

    /** How a listing returns or throws on the first side, if it does so alike each time, and its text says something. */
    public @Nullable Ending steadyEnding(Listing listing) {
        Map<String, byte[]> classes = Stream.of(listing.code(), listing.erased())
                .flatMap(code -> Stream.ofNullable(compilers.get(0).compile(code, null)))
                .findFirst()
                .orElse(null);
        List<Ending> endings = IntStream.range(0, classes == null ? 0 : LEAST_ROUNDS)
                .mapToObj(round -> quick.replay(new ReplayRequest(
                        0, Objects.requireNonNull(classes), ExampleCompiler.className(null), round, FINISH_MILLIS, 0)))
                .distinct()
                .toList();
        Ending ending = endings.size() == 1 ? endings.get(0) : null;
        return ending != null
                        && (ending.kind() == Kind.RETURNS || ending.kind() == Kind.THROWS)
                        && !OPAQUE.matcher(ending.detail()).find()
                ? shown(ending, ending, listing)
                : null;
    }

    private @Nullable String returned(int side, String code, @Nullable String inPackage) {
        Map<String, byte[]> classes =
                compilers.get(side).compile(side == 0 ? code : newCode(code, inPackage), inPackage);
        Ending ending = classes == null
                ? null
                : quick.replay(
                        new ReplayRequest(side, classes, ExampleCompiler.className(inPackage), 0, FINISH_MILLIS, 0));
        return ending != null && ending.kind() == Kind.RETURNS ? ending.detail() : null;
    }

    private @Nullable List<Ending> replay(
            SimulatedReplays replays, List<Map<String, byte[]>> classes, String main, boolean mayHang) {
        long deepMillis = mayHang ? 0 : OVERFLOW_MILLIS;
        List<Ending> endings = new ArrayList<>();
        for (int side = 0; side < compilers.size(); side++) {
            endings.add(replays.replay(new ReplayRequest(
                    side, classes.get(side), main, 0, mayHang ? HANG_MILLIS : FINISH_MILLIS, deepMillis)));
        }
        if (endings.stream()
                        .anyMatch(ending -> ending.kind() == Kind.UNKNOWN || (ending.kind() == Kind.HANGS && !mayHang))
                || !differ(replays.endings().get(0), replays.endings().get(1))) {
            return null;
        }
        long start = System.nanoTime();
        for (int round = 1;
                round < LEAST_ROUNDS || (round < MOST_ROUNDS && System.nanoTime() - start < EXTRA_ROUNDS_NANOS);
                round++) {
            for (int side = 0; side < compilers.size(); side++) {
                // A hang has been waited for once. Later rounds only see that it does not end as soon as the other
                // side.
                boolean hangs = endings.get(side).kind() == Kind.HANGS;
                if ((!hangs || round == 1)
                        && !replays.replay(new ReplayRequest(
                                        side,
                                        classes.get(side),
                                        main,
                                        round,
                                        hangs ? FINISH_MILLIS / 5 : FINISH_MILLIS,
                                        deepMillis))
                                .equals(endings.get(side))) {
                    return null;
                }
            }
        }
        return replays.endings();
    }

    private boolean differ(Ending old, Ending next) {
        String expected = old.kind() == Kind.THROWS ? members.now(old.detail()) : old.detail();
        return old.kind() != next.kind() || (old.kind() != Kind.BLOCKED && !expected.equals(next.detail()));
    }

    /** A long value is cut down to the part around the first place where the other differs. */
    private static Ending shown(Ending ending, Ending other, Listing listing) {
        String text = listing.completes() && ending.kind() == Kind.RETURNS ? "normally" : ending.detail();
        if (text.length() > SHOWN) {
            int from = Math.max(
                    0,
                    Math.min(
                            text.length() - SHOWN,
                            Arrays.mismatch(text.toCharArray(), other.detail().toCharArray()) - SHOWN / 2));
            text = (from > 0 ? "..." : "")
                    + text.substring(from, from + SHOWN)
                    + (from + SHOWN < text.length() ? "..." : "");
        }
        return new Ending(ending.kind(), text, ending.plain());
    }

    @Override
    public void close() throws IOException {
        for (ExampleCompiler compiler : compilers) {
            compiler.close();
        }
    }
}
