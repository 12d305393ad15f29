package dev.gainsay.prove.internal.solve;

import com.microsoft.z3.Context;
import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The solver's process. Each line that it reads is a script, and it answers with one line. */
public final class SolverMain {
    static final String READY = "ready";

    private SolverMain() {}

    public static void main(String[] args) throws IOException {
        // Z3 does not return to Java in mid-query, so only another thread can notice that the parent has gone.
        ProcessHandle.current().parent().ifPresent(parent -> {
            var unused = parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        });
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        Native.globalParamSet("memory_max_size", "2048");
        try (Context context = new Context()) {
            out.println(READY);
            for (String script = in.readLine(); script != null; script = in.readLine()) {
                try {
                    out.println(Native.evalSmtlib2String(context.nCtx(), script).replace('\n', ' '));
                } catch (Z3Exception e) {
                    out.println("error " + String.valueOf(e.getMessage()).replace('\n', ' '));
                }
            }
        }
    }
}
