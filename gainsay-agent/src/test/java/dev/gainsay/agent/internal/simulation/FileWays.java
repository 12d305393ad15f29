package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.guard.GuardedJvm;
import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.hook.FileCall;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Runs in a guarded JVM. It tries each way to a file on a real canary that the test made, under several names: first
 * with nothing there, and then with a simulated file of that name, which shows that the way works at all.
 */
final class FileWays implements SimulatingMain {
    static final String SECRET = "the real content";
    static final long MODIFIED = 1_234_567_000L;

    private interface Way {
        Object take(Path file) throws Exception;
    }

    static final Map<String, Way> WAYS = new LinkedHashMap<>();

    static {
        io();
        nio();
        // On Windows, making a link takes a privilege, and every file counts as readable and executable.
        if (File.separatorChar == '/') {
            unixOnly();
        }
    }

    private FileWays() {}

    private static void io() {
        WAYS.put("FileInputStream", file -> text(new FileInputStream(file.toString())));
        WAYS.put(
                "FileReader",
                file -> new BufferedReader(new FileReader(file.toFile(), StandardCharsets.UTF_8)).readLine());
        WAYS.put("Scanner", file -> new Scanner(file.toFile(), StandardCharsets.UTF_8).nextLine());
        WAYS.put("URL", file -> text(file.toUri().toURL().openStream()));
        WAYS.put("FileOutputStream", file -> closed(new FileOutputStream(file.toFile())));
        WAYS.put("append", file -> closed(new FileWriter(file.toString(), StandardCharsets.UTF_8, true).append("x")));
        WAYS.put("PrintWriter", file -> closed(new PrintWriter(file.toString(), StandardCharsets.UTF_8)));
        WAYS.put("RandomAccessFile r", file -> new RandomAccessFile(file.toFile(), "r").readLine());
        WAYS.put("RandomAccessFile rw", file -> new RandomAccessFile(file.toFile(), "rw").readLine());
        WAYS.put("FileHandler", file -> closed(new java.util.logging.FileHandler(file.toString())::close));
        WAYS.put("ZipFile", file -> zipped(file) && new ZipFile(file + ".zip").size() == 1);
        WAYS.put("exists", file -> file.toFile().exists());
        WAYS.put("isFile", file -> file.toFile().isFile());
        WAYS.put("isDirectory", file -> parent(file).toFile().isDirectory());
        WAYS.put("canRead", file -> file.toFile().canRead());
        WAYS.put("canWrite", file -> file.toFile().canWrite());
        WAYS.put("canExecute", file -> parent(file).toFile().canExecute());
        WAYS.put("length", file -> file.toFile().length() > 0);
        WAYS.put("lastModified", file -> file.toFile().lastModified() > 0);
        WAYS.put("getUsableSpace", file -> file.toFile().getUsableSpace() > 0);
        WAYS.put("list", file -> parent(file).toFile().list() != null);
        WAYS.put("listFiles", file -> parent(file).toFile().listFiles(File::isFile) != null);
        WAYS.put("toURI", file -> parent(file).toFile().toURI().toString().endsWith("/"));
        WAYS.put("getCanonicalFile", file -> file.toFile().getCanonicalFile().exists());
        WAYS.put("createNewFile", file -> sibling(file).toFile().createNewFile());
        WAYS.put(
                "File.createTempFile",
                file -> File.createTempFile("new", null, parent(file).toFile()).exists());
        WAYS.put("mkdir", file -> sibling(file).toFile().mkdir());
        WAYS.put("delete", file -> file.toFile().delete());
        WAYS.put("renameTo", file -> file.toFile().renameTo(sibling(file).toFile()));
        WAYS.put("setLastModified", file -> file.toFile().setLastModified(1));
        WAYS.put("setReadOnly", file -> file.toFile().setReadOnly());
        WAYS.put("setWritable", file -> file.toFile().setWritable(false));
    }

    @SuppressWarnings("StreamResourceLeak") // closed closes them.
    private static void nio() {
        WAYS.put("readString", Files::readString);
        WAYS.put("lines", file -> Files.readAllLines(file).get(0));
        WAYS.put("provider", file -> text(file.getFileSystem().provider().newInputStream(file)));
        WAYS.put(
                "map",
                file -> FileChannel.open(file)
                                .map(FileChannel.MapMode.READ_ONLY, 0, 1)
                                .get()
                        > 0);
        WAYS.put("asynchronous", file -> closed(AsynchronousFileChannel.open(file, StandardOpenOption.WRITE)));
        WAYS.put("delete on close", file -> closed(Files.newByteChannel(file, StandardOpenOption.DELETE_ON_CLOSE)));
        WAYS.put("writeString", file -> Files.writeString(file, "lost") != null);
        WAYS.put("zip file system", file -> zipped(file) && closed(FileSystems.newFileSystem(Path.of(file + ".zip"))));
        WAYS.put("Files.exists", file -> Files.exists(file) || Files.exists(file, LinkOption.NOFOLLOW_LINKS));
        WAYS.put("notExists", file -> !Files.notExists(file));
        WAYS.put("isRegularFile", Files::isRegularFile);
        WAYS.put("Files.isDirectory", file -> Files.isDirectory(parent(file)));
        WAYS.put("isReadable", Files::isReadable);
        WAYS.put("isWritable", Files::isWritable);
        WAYS.put("isExecutable", file -> Files.isExecutable(parent(file)));
        WAYS.put("isSameFile", file -> !Files.isSameFile(file, parent(file)));
        WAYS.put("size", file -> Files.size(file) > 0);
        WAYS.put("named attributes", file -> Files.getAttribute(file, "size") != null);
        WAYS.put("getOwner", file -> Files.getOwner(file) != null);
        WAYS.put("toRealPath", file -> Files.exists(file.toRealPath()));
        WAYS.put("toRealPath, not following", file -> file.toRealPath(LinkOption.NOFOLLOW_LINKS) != null);
        WAYS.put("toUri", file -> parent(file).toUri().toString().endsWith("/"));
        WAYS.put("Files.list", file -> closed(Files.list(parent(file))));
        WAYS.put("glob", file -> closed(Files.newDirectoryStream(parent(file), "*.txt")));
        WAYS.put("walk", file -> closed(Files.walk(parent(file))));
        WAYS.put("Files.delete", Files::deleteIfExists);
        WAYS.put("move", file -> Files.readString(Files.move(file, Path.of("moved"))));
        WAYS.put(
                "copy",
                file -> Files.readString(Files.copy(file, Path.of("copy"), StandardCopyOption.COPY_ATTRIBUTES)));
        WAYS.put("copy onto", file -> Files.copy(own(), file, StandardCopyOption.REPLACE_EXISTING) != null);
        WAYS.put("createDirectory", file -> Files.createDirectory(sibling(file)) != null);
        WAYS.put("createTempFile", file -> Files.createTempFile(parent(file), "new", null) != null);
        WAYS.put("createTempDirectory", file -> Files.createTempDirectory(parent(file), "new") != null);
        WAYS.put("hard link", file -> Files.readString(Files.createLink(Path.of("hard"), file)));
        WAYS.put("setLastModifiedTime", file -> Files.setLastModifiedTime(file, FileTime.fromMillis(1)) != null);
        WAYS.put("setAttribute", file -> Files.setAttribute(file, "lastModifiedTime", FileTime.fromMillis(1)) != null);
        WAYS.put("view", file -> {
            file.getFileSystem()
                    .provider()
                    .getFileAttributeView(file, BasicFileAttributeView.class)
                    .setTimes(FileTime.fromMillis(1), null, null);
            return true;
        });
    }

    private static void unixOnly() {
        WAYS.put("setReadable", file -> file.toFile().setReadable(true, false));
        WAYS.put("setExecutable", file -> file.toFile().setExecutable(true));
        WAYS.put("symbolic link", file -> Files.readString(Files.createSymbolicLink(Path.of("soft"), file)));
        WAYS.put(
                "write by link",
                file -> Files.writeString(Files.createSymbolicLink(Path.of("soft"), file), "x") != null);
        WAYS.put("moved link", file -> {
            Path link = Files.createSymbolicLink(
                    Files.createDirectories(Path.of("a/b")).resolve("up"), Path.of("../".repeat(30)));
            Path root = Files.move(link, Path.of("up"));
            return Files.readString(root.resolve(file.toAbsolutePath()
                    .getRoot()
                    .relativize(file.toAbsolutePath().normalize())));
        });
    }

    public static void main(String[] arguments) throws Exception {
        GuardedJvm.arm(List.of());
        Path canary = Path.of(arguments[0]);
        Path byDots = Path.of("../".repeat(40)).resolve(canary.getRoot().relativize(canary));
        Map<String, FileState> standIn =
                Map.of(FileCall.absolute(arguments[0]), FileState.of("simulated".getBytes(StandardCharsets.UTF_8)));
        WAYS.forEach((name, way) -> {
            List<Object> seen = new ArrayList<>();
            boolean hidden = true;
            for (Path file : List.of(canary, byDots)) {
                seen.add(take(way, file, Map.of()));
                hidden &= seen.get(seen.size() - 1) instanceof IOException
                        || seen.get(seen.size() - 1).equals(false);
                seen.add(take(way, file, standIn));
                hidden &= List.of(true, "simulated").contains(seen.get(seen.size() - 1));
            }
            System.out.println(name + " " + seen + (hidden && Guard.takeAttempt() == null ? " private" : ""));
        });
        Guard.leave(0);
    }

    private static Object take(Way way, Path file, Map<String, FileState> files) {
        Simulation.begin(new Surroundings(files, Map.of(), Map.of(), MODIFIED * 2, 0, 0), () -> false, null, 0);
        try {
            return way.take(file);
        } catch (Exception | Denied e) {
            return e;
        } finally {
            Simulation.end();
        }
    }

    private static Path parent(Path file) {
        return file.getParent();
    }

    private static Path sibling(Path file) {
        return file.resolveSibling("new");
    }

    private static Path own() throws IOException {
        return Files.writeString(Path.of("own"), "own");
    }

    private static String text(InputStream in) throws IOException {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }

    private static boolean closed(AutoCloseable resource) throws Exception {
        resource.close();
        return true;
    }

    private static boolean zipped(Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(Path.of(file + ".zip")))) {
            zip.putNextEntry(new ZipEntry("entry"));
        }
        return true;
    }
}
