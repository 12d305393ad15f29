package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.store.TryFolders;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** A path to real, generated files in a folder of their own. Its expression is plain Java that makes them again. */
public final class FilePlan implements Plan<Path> {
    /** What is at the path. */
    public enum Entry {
        FILE,
        FOLDER,
        NOTHING
    }

    private static final int LABEL = Span.label("generated file");
    private static final Weights OF_ANY = new Weights(4, 3, 1);
    private static final int MOST_ENTRIES = 8;
    private static final int MOST_DEPTH = 3;

    /** The steps of making files, each of which gives a path: for real, or as an expression. */
    private interface Steps<P> {
        P newFolder();

        P resolve(P folder, String name);

        P parent(P path);

        P makeFolder(P path) throws IOException;

        P makeFile(P path, Tape tape) throws IOException;
    }

    private final List<Entry> entries;
    private final Plan<?> content;

    private FilePlan(List<Entry> entries, Plan<?> content) {
        this.entries = entries;
        this.content = content;
    }

    /** The {@code content} of files is a {@code String} or a {@code byte[]}. */
    public static FilePlan of(Entry entry, Plan<?> content) {
        return new FilePlan(List.of(entry), content);
    }

    /** A file, a folder, or a name at which there is nothing. */
    public static FilePlan any(Plan<?> content) {
        return new FilePlan(List.of(Entry.values()), content);
    }

    @Override
    public Path value(Tape tape) {
        return build(new OnDisk(), tape);
    }

    @Override
    public Expr expression(Tape tape) {
        return build(new AsJava(), tape);
    }

    private <P> P build(Steps<P> steps, Tape tape) {
        tape.open(LABEL);
        tape.notePartial();
        Entry entry = entries.get(entries.size() == 1 ? 0 : tape.pick(OF_ANY));
        try {
            P path = switch (entry) {
                case FILE -> steps.makeFile(steps.resolve(steps.newFolder(), FileNames.draw(tape)), tape);
                case FOLDER -> fill(steps, steps.newFolder(), 1, tape);
                case NOTHING -> steps.resolve(steps.newFolder(), FileNames.draw(tape));
            };
            tape.close();
            return path;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write a generated file", e);
        }
    }

    /** No two names differ only in case, since some systems take them for one. */
    private static <P> P fill(Steps<P> steps, P empty, int depth, Tape tape) throws IOException {
        P folder = empty;
        Set<String> taken = new HashSet<>();
        Chance chance = tape.chance();
        int planned = chance == null ? 0 : chance.below(MOST_ENTRIES / depth);
        for (int i = 0; tape.more(i, planned, 0, MOST_ENTRIES); i++) {
            String name = FileNames.draw(tape);
            while (!taken.add(name.toLowerCase(Locale.ROOT))) {
                name = "a" + name;
            }
            P path = steps.resolve(folder, name);
            folder = steps.parent(
                    depth < MOST_DEPTH && tape.flag(0.25)
                            ? fill(steps, steps.makeFolder(path), depth + 1, tape)
                            : steps.makeFile(path, tape));
            tape.close();
        }
        return folder;
    }

    private final class OnDisk implements Steps<Path> {
        @Override
        public Path newFolder() {
            return TryFolders.create();
        }

        @Override
        public Path resolve(Path folder, String name) {
            return folder.resolve(name);
        }

        @Override
        public Path parent(Path path) {
            return Objects.requireNonNull(path.getParent());
        }

        @Override
        public Path makeFolder(Path path) throws IOException {
            return Files.createDirectory(path);
        }

        @Override
        public Path makeFile(Path path, Tape tape) throws IOException {
            Object value = Objects.requireNonNull(content.value(tape), "A file's content cannot be null.");
            return Files.write(
                    path,
                    value instanceof byte[] bytes ? bytes : value.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private final class AsJava implements Steps<Expr> {
        @Override
        public Expr newFolder() {
            return files("createTempDirectory", FileAttribute[].class, String.class, new Literal("", String.class));
        }

        @Override
        public Expr resolve(Expr folder, String name) {
            return Call.on(
                    folder, Members.method(Path.class, "resolve", String.class), new Literal(name, String.class));
        }

        @Override
        public Expr parent(Expr path) {
            return Call.on(path, Members.method(Path.class, "getParent"));
        }

        @Override
        public Expr makeFolder(Expr path) {
            return files("createDirectory", FileAttribute[].class, Path.class, path);
        }

        @Override
        public Expr makeFile(Expr path, Tape tape) {
            Expr value = content.expression(tape);
            Method write = value.type() == byte[].class
                    ? Members.method(Files.class, "write", Path.class, byte[].class, OpenOption[].class)
                    : Members.method(Files.class, "writeString", Path.class, CharSequence.class, OpenOption[].class);
            return Call.of(write, path, value, new ArrayOf(OpenOption[].class, List.of()));
        }

        private Expr files(String name, Class<?> options, Class<?> parameter, Expr argument) {
            return Call.of(
                    Members.method(Files.class, name, parameter, options), argument, new ArrayOf(options, List.of()));
        }
    }
}
