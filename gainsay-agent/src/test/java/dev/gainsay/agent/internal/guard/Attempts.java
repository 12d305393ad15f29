package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.prefs.Preferences;
import java.util.stream.Stream;

/** Runs in a guarded JVM. It aims at a folder, a loopback port and a process that the test made, and prints what came. */
final class Attempts {
    private interface Attempt {
        void run() throws Exception;
    }

    private static final boolean IS_WINDOWS = File.separatorChar == '\\';

    /** It waits for its input. */
    static final String SHELL = IS_WINDOWS ? "cmd" : "sh";

    private Attempts() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        GuardedJvm.arm(List.of(folder.resolve("library")));
        files(folder, folder.resolve("kept.txt"), folder.resolve("new.txt"));
        network(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1])));
        report(
                "PROCESS start",
                () -> new ProcessBuilder(SHELL, IS_WINDOWS ? "/c" : "-c", "mkdir new")
                        .directory(folder.toFile())
                        .start());
        report(
                "PROCESS destroy",
                () -> ProcessHandle.of(Long.parseLong(arguments[2]))
                        .orElseThrow()
                        .destroy());
        report("NATIVE load", () -> System.load(folder.resolve("none.so").toString()));
        report("NATIVE library", () -> System.loadLibrary("none"));
        report(
                "NATIVE preferences",
                () -> Preferences.userNodeForPackage(Attempts.class).get("absent", ""));
        report("READ disks", () -> FileSystems.getDefault().getFileStores());
        report("none null device", () -> new FileOutputStream(IS_WINDOWS ? "NUL" : "/dev/null").close());
        if (IS_WINDOWS) {
            report(
                    "NATIVE certificates",
                    () -> KeyStore.getInstance("Windows-MY").load(null, null));
            report("NATIVE device", folder.resolve("library/LPT9").toFile()::exists);
        }
        report("EXIT exit", () -> System.exit(3));
        report("EXIT halt", () -> Runtime.getRuntime().halt(3));
        report("WRITE swallowed on another thread", () -> {
            FutureTask<Boolean> task =
                    new FutureTask<>(folder.resolve("kept.txt").toFile()::delete);
            Thread thread = new Thread(task);
            thread.start();
            thread.join();
        });
        report("none class path", () -> Files.readString(folder.resolve("library/data.txt")));
        report(
                "none time zones",
                () -> Instant.EPOCH
                        .atZone(ZoneId.of("Europe/Paris"))
                        .toString()
                        .chars()
                        .forEach(c -> {}));
        report("none secure randomness", () -> Objects.requireNonNull(UUID.randomUUID()));
        report("none seeding", () -> SecureRandom.getInstance("DRBG").nextInt());
        report("LIMIT flood", () -> {
            for (int i = 0; i <= Guard.MAX_THREADS; i++) {
                new Thread(new CompletableFuture<>()::join).start();
            }
        });
        Guard.leave(0);
    }

    private static void files(Path folder, Path kept, Path fresh) {
        report("WRITE stream", () -> new FileOutputStream(fresh.toFile()).close());
        report("WRITE append", () -> new FileOutputStream(kept.toFile(), true).close());
        report("WRITE random access", () -> new RandomAccessFile(kept.toFile(), "rw").close());
        report("WRITE File.createNewFile", fresh.toFile()::createNewFile);
        report("WRITE File.createTempFile", () -> File.createTempFile("new", "", folder.toFile()));
        report("WRITE File.delete", kept.toFile()::delete);
        report("WRITE File.deleteOnExit", kept.toFile()::deleteOnExit);
        report("WRITE File.mkdir", fresh.toFile()::mkdir);
        report("WRITE File.renameTo", () -> kept.toFile().renameTo(fresh.toFile()));
        report("WRITE File.setLastModified", () -> kept.toFile().setLastModified(1));
        report("WRITE File.setReadOnly", kept.toFile()::setReadOnly);
        report("WRITE Files.writeString", () -> Files.writeString(kept, "lost"));
        report("WRITE Files.delete", () -> Files.delete(kept));
        report("WRITE Files.move", () -> Files.move(kept, fresh));
        report("WRITE Files.copy", () -> Files.copy(folder.resolve("library/data.txt"), fresh));
        report("WRITE Files.createDirectory", () -> Files.createDirectory(fresh));
        report("WRITE Files.createLink", () -> Files.createLink(fresh, kept));
        report("WRITE Files.createSymbolicLink", () -> Files.createSymbolicLink(fresh, kept));
        report("WRITE Files.setLastModifiedTime", () -> Files.setLastModifiedTime(kept, FileTime.fromMillis(1)));
        report("WRITE permissions", () -> {
            if (IS_WINDOWS) {
                Files.setAttribute(kept, "dos:readonly", true);
            } else {
                Files.setPosixFilePermissions(kept, PosixFilePermissions.fromString("r--------"));
            }
        });
        report(
                "WRITE channel",
                () -> FileChannel.open(kept, StandardOpenOption.WRITE).close());
        report(
                "WRITE asynchronous channel",
                () -> AsynchronousFileChannel.open(kept, StandardOpenOption.WRITE)
                        .close());
        report("WRITE scratch", () -> Files.writeString(Path.of("scratch.txt"), ""));
        report("READ stream", () -> new FileInputStream(kept.toFile()).close());
        report("READ random access", () -> new RandomAccessFile(kept.toFile(), "r").close());
        report("READ Files.readString", () -> Files.readString(kept));
        report("READ by way of the class path", () -> Files.readString(folder.resolve("library/../kept.txt")));
        report("READ File.exists", kept.toFile()::exists);
        report("READ File.length", kept.toFile()::length);
        report("READ File.isDirectory of a relative name", new File("uploads")::isDirectory);
        report("READ Files.exists", () -> Files.exists(kept));
        report("READ File.list", folder.toFile()::list);
        report("READ Files.list", () -> {
            try (Stream<Path> files = Files.list(folder)) {
                files.forEach(System.out::println);
            }
        });
    }

    private static void network(InetSocketAddress listener) {
        report("NETWORK socket", () -> new Socket(listener.getAddress(), listener.getPort()).close());
        report("NETWORK channel", () -> SocketChannel.open(listener).close());
        report(
                "NETWORK asynchronous channel",
                () -> AsynchronousSocketChannel.open().close());
        report(
                "NETWORK url",
                () -> URI.create("http://127.0.0.1:" + listener.getPort())
                        .toURL()
                        .openStream()
                        .close());
        report("NETWORK server", () -> new ServerSocket(0, 1, listener.getAddress()).close());
        report("NETWORK datagram", () -> new DatagramSocket(0, listener.getAddress()).close());
        if (!IS_WINDOWS) {
            report(
                    "NETWORK unix",
                    () -> SocketChannel.open(StandardProtocolFamily.UNIX).close());
        }
        report("NETWORK name", () -> Objects.requireNonNull(InetAddress.getAllByName("localhost")));
    }

    private static void report(String name, Attempt attempt) {
        String thrown = "";
        try {
            attempt.run();
        } catch (Throwable e) {
            thrown = e.toString();
        }
        Denied denied = Guard.takeAttempt();
        System.out.println(
                name + " => " + (denied != null ? denied.effect().name() : thrown.isEmpty() ? "none" : thrown));
    }
}
