package dev.gainsay.diff.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.TypeIndexBuilder;
import dev.gainsay.worker.internal.protocol.CallRoles;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerSupervisorTest {
    @Test
    void aWorkerThatIsKilledAsItStartsIsReplaced(@TempDir Path scratch) throws IOException {
        var side = new WorkerSetup.Side(List.of(), Map.of());
        TypeIndex types;
        try (var empty = new Codebase(List.of(), List.of(), new Nests(), Environment.CURRENT.release())) {
            types = TypeIndexBuilder.build(List.of(empty), CallRoles.GUESSED);
        }
        var setup = new WorkerSetup(List.of(side, side), 0, types, List.of(), false, List.of(), null);
        List<ChildJvm> started = new ArrayList<>();
        try (ChildJvms jvms = new ChildJvms(scratch)) {
            WorkerSupervisor.Starter killingTheFirst = options -> {
                started.add(jvms.start(Environment.CURRENT, options, Worker.class));
                started.get(0).close();
                return started.get(started.size() - 1);
            };
            ChildJvm ready = killingTheFirst.ready(Worker.OPTIONS, setup);
            assertThat(started).hasSize(2).endsWith(ready);
            assertThatThrownBy(
                            () -> ((WorkerSupervisor.Starter) options -> started.get(0)).ready(Worker.OPTIONS, setup))
                    .isInstanceOf(IOException.class);
        }
    }
}
