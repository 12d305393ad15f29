package dev.gainsay.worker.internal.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.worker.internal.protocol.RecordingSetup;
import dev.gainsay.worker.internal.suite.SuiteServer;
import dev.gainsay.worker.internal.suite.TestProbe;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The main class of a JVM that runs tests, and answers each with the seeds that it gave. */
public final class RecordingWorker implements TestProbe {
    private final CallRecorder recorder = new CallRecorder();
    private final CallHookWriter writer;

    private RecordingWorker(RecordingSetup setup) {
        writer = new CallHookWriter(setup, recorder::number);
        CallHooks.reportTo(recorder);
    }

    public static void main(String[] arguments) {
        Worker.serve(parent -> SuiteServer.serve(parent, setup -> new RecordingWorker((RecordingSetup) setup)));
    }

    @Override
    public byte[] rewrite(String binaryName, byte[] bytes, boolean isTest) {
        if (!isTest) {
            recorder.states.addOwnClass(binaryName);
            return writer.rewrite(bytes);
        }
        recorder.addTestClass(binaryName);
        if (new String(bytes, ISO_8859_1).contains("mockito")) {
            recorder.mocks.expectMocks();
        }
        return bytes;
    }

    @Override
    public void before(@Nullable Serializable instruction) {
        recorder.reset();
    }

    @Override
    public Serializable after() {
        return new RecordingSetup.Recorded(recorder.seeds());
    }
}
