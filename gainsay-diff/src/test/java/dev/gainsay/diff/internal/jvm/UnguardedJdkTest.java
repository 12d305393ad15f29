package dev.gainsay.diff.internal.jvm;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

class UnguardedJdkTest {
    @Test
    void aJdkWithoutAPlaceForAHookIsRefusedInOneLine(@TempDir Path scratch) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader("java.net.InetAddress").accept(type, 0);
        type.methods.removeIf(method -> method.name.equals("isReachable"));
        ClassWriter patched = new ClassWriter(0);
        type.accept(patched);
        Files.write(
                Files.createDirectories(scratch.resolve("java/net")).resolve("InetAddress.class"),
                patched.toByteArray());
        Environment other = Environment.CURRENT.with(List.of("--patch-module=java.base=" + scratch));

        try (ChildJvms jvms = new ChildJvms(scratch)) {
            assertThatThrownBy(() -> jvms.start(other, Worker.OPTIONS, Worker.class)
                            .channel()
                            .receive(Object.class))
                    .isInstanceOf(IOException.class);

            assertThatThrownBy(jvms::complaints)
                    .isInstanceOf(BadInput.class)
                    .hasMessageContainingAll("InetAddress.isReachable", "another JDK", "Properties")
                    .hasMessageNotContaining("\n");
        }
    }
}
