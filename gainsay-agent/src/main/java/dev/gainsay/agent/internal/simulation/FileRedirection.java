package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URI;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one call on {@link PrivateFiles}, and keeps their real place out of its result and its exceptions. */
final class FileRedirection {
    private static final long SPACE = 1L << 36;
    private static final Pattern DOTS = Pattern.compile("/\\.\\.?(?=/|$)");

    /** What each link was made with, by where it really leads. */
    private static final Map<String, Path> LINK_TARGETS = new ConcurrentHashMap<>();

    private final PrivateFiles files;
    private final FileCall call;
    private final Predicate<String> isReal;
    private final Consumer<String> asked;
    private final @Nullable Object[] operands;
    private final @Nullable Object[] redirected;

    FileRedirection(PrivateFiles files, FileCall call, Predicate<String> isReal, Consumer<String> asked) {
        this.files = files;
        this.call = call;
        this.isReal = isReal;
        this.asked = asked;
        this.operands = call.operands();
        this.redirected = operands.clone();
    }

    /** Answers as a {@code JdkHooks.Handler} does. */
    @Nullable
    Object perform() throws Throwable {
        return switch (call.name()) {
            case "createTempFile" -> createTempFile();
            case "generatePath" -> temporaryPath();
            case "deleteOnExit" -> {
                asked.accept(FileCall.absolute(call.file(0)));
                yield null;
            }
            case "getTotalSpace", "getFreeSpace", "getUsableSpace" ->
                redirect(0).exists() ? SPACE : 0L;
            case "toUri" -> uri();
            case "createSymbolicLink" -> createSymbolicLink();
            case "newDirectoryStream" -> list();
            default -> {
                call.files().forEach(this::redirect);
                yield simulated(repeat());
            }
        };
    }

    private File redirect(int operand) {
        if (isReal.test(call.file(operand))) {
            return new File(call.file(operand));
        }
        String file = FileCall.absolute(call.file(operand));
        asked.accept(file);
        if (call.opens() && files.isGivenFolder(file)) {
            Simulation.note(Aspect.FOLDER_OPENED);
        }
        if (call.name().equals("length") || call.name().equals("readAttributes")) {
            Simulation.note(Aspect.LENGTH);
        }
        if (call.changes(operand)) {
            files.noteWrite(file);
        } else if (call.name().equals("lastModified") || call.name().startsWith("readAttributes")) {
            files.stamp(file);
        }
        File real = call.name().equals("getCanonicalPath") ? files.real(file) : throughDots(call.file(operand), file);
        redirected[operand] = sameSort(operands[operand], real);
        return real;
    }

    /** Windows drops {@code .} and {@code ..} from a name. Elsewhere, {@code a/../b} leads nowhere unless {@code a} is a folder. */
    private File throughDots(String name, String absolute) {
        if (File.separatorChar != '/' || !name.contains("/.")) {
            return files.real(absolute);
        }
        Matcher dots = DOTS.matcher(name);
        while (dots.find()) {
            String folder = FileCall.absolute(name.substring(0, dots.start() + 1));
            if (!files.real(folder).isDirectory()) {
                asked.accept(folder);
                return new File(files.real(folder), ".");
            } else if (dots.end() == name.length()) {
                return new File(files.real(absolute), ".");
            }
        }
        return files.real(absolute);
    }

    private static Object sameSort(@Nullable Object name, File real) {
        if (name instanceof Path) {
            return real.toPath();
        }
        return name instanceof File ? real : real.getPath();
    }

    private @Nullable Object repeat() throws Throwable {
        try {
            return call.repeat(redirected);
        } catch (FileNotFoundException e) {
            throw new FileNotFoundException(spelled(e.getMessage()));
        } catch (FileSystemException e) {
            throw respelled(e);
        }
    }

    /** A text with the caller's names in place of the real ones. */
    private @Nullable String spelled(@Nullable String text) {
        String spelled = text;
        for (int operand : call.files()) {
            spelled = spelled == null ? null : spelled.replace(String.valueOf(redirected[operand]), call.file(operand));
        }
        return spelled;
    }

    private FileSystemException respelled(FileSystemException e) throws ReflectiveOperationException {
        for (Constructor<?> constructor : e.getClass().getConstructors()) {
            if (constructor.getParameterCount() == 3) {
                return (FileSystemException)
                        constructor.newInstance(spelled(e.getFile()), spelled(e.getOtherFile()), e.getReason());
            }
        }
        return e.getClass().getConstructor(String.class).newInstance(spelled(e.getFile()));
    }

    private @Nullable Object simulated(@Nullable Object result) {
        if (call.name().equals("createLink")) {
            files.noteLink();
        } else if ((call.name().equals("open") ? operands[0] : result) instanceof AutoCloseable file) {
            files.noteOpen(file);
        } else if (result instanceof String[] entries) {
            Arrays.sort(entries, order());
        } else if (result instanceof String canonical) {
            return new File(files.simulated(canonical)).getPath();
        } else if (result instanceof Path path) {
            Path target = call.name().equals("readSymbolicLink") ? LINK_TARGETS.get(path.toString()) : null;
            return target != null ? target : Path.of(files.simulated(path.toString()));
        }
        return result;
    }

    /** Arguments that the JDK refuses are left to it, since it then touches nothing. */
    private Object createTempFile() throws IOException {
        if (!(operands[0] instanceof String prefix) || prefix.length() < 3) {
            return operands;
        }
        File folder = operands[2] instanceof File given ? given : new File(Surroundings.TEMPORARY_FOLDER);
        String name = temporaryName(
                folder.getPath(), new File(prefix).getName(), operands[1] instanceof String suffix ? suffix : ".tmp");
        File made = new File(folder, name);
        if (!made.getName().equals(name)) {
            throw new IOException("Unable to create temporary file, " + name);
        }
        String file = FileCall.absolute(made.getPath());
        files.noteWrite(file);
        files.real(file).createNewFile();
        return made;
    }

    private Object temporaryPath() {
        Path folder = (Path) Objects.requireNonNull(operands[2]);
        Path name = Path.of(temporaryName(call.file(2), String.valueOf(operands[0]), String.valueOf(operands[1])));
        return name.getParent() == null ? folder.resolve(name) : operands;
    }

    private String temporaryName(String folder, String prefix, String suffix) {
        asked.accept(FileCall.absolute(folder));
        return files.temporaryName(FileCall.absolute(folder), prefix, suffix);
    }

    /** The JDK ends a folder's URI with a slash. */
    private URI uri() throws Throwable {
        String uri = String.valueOf(call.repeat(operands));
        String bare = uri.endsWith("/") ? uri.substring(0, uri.length() - 1) : uri;
        return URI.create(redirect(0).isDirectory() ? bare + "/" : bare);
    }

    /** The link is made absolute, so that it leads to a private file however many {@code ..} it has, and wherever it is moved. */
    private @Nullable Object createSymbolicLink() throws Throwable {
        if (!(operands[1] instanceof Path link && operands[2] instanceof Path target)
                || call.files().size() < 2) {
            return operands;
        }
        redirect(1);
        String reached =
                FileCall.absolute(link.toAbsolutePath().resolveSibling(target).toString());
        asked.accept(reached);
        Path real = files.real(reached).toPath();
        redirected[2] = real;
        LINK_TARGETS.put(real.toString(), target);
        files.noteLink();
        return repeat();
    }

    /** The entries come in the order of their names. */
    @SuppressWarnings("unchecked") // These are the types of newDirectoryStream.
    private DirectoryStream<Path> list() throws Throwable {
        Path folder = (Path) Objects.requireNonNull(operands[1]);
        DirectoryStream.Filter<Path> filter = (DirectoryStream.Filter<Path>) Objects.requireNonNull(operands[2]);
        redirect(1);
        redirected[2] = (DirectoryStream.Filter<Path>) any -> true;
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> real = (DirectoryStream<Path>) Objects.requireNonNull(repeat())) {
            real.forEach(entry -> entries.add(folder.resolve(entry.getFileName())));
        }
        entries.sort(Comparator.comparing(Path::toString, order()));
        return new ListedFolder(entries, filter);
    }

    private static Comparator<String> order() {
        return Simulation.given().drift() > 0 ? Comparator.reverseOrder() : Comparator.naturalOrder();
    }

    private record ListedFolder(List<Path> entries, DirectoryStream.Filter<Path> filter)
            implements DirectoryStream<Path> {
        @Override
        public Iterator<Path> iterator() {
            return entries.stream().filter(this::accepts).iterator();
        }

        private boolean accepts(Path entry) {
            try {
                return filter.accept(entry);
            } catch (IOException e) {
                throw new DirectoryIteratorException(e);
            }
        }

        @Override
        public void close() {}
    }
}
