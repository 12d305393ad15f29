package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.prove.internal.run.Abstraction;
import dev.gainsay.prove.internal.run.Goal;
import java.util.List;
import java.util.Map;

/** Whether one method can go wrong, or whether two can differ. */
record Question(List<Version> versions, Goal goal, Map<Integer, Limit> limits) {
    /** A method in its code. */
    record Version(Code code, MethodBody body, Abstraction abstraction) {}

    boolean compares() {
        return versions.size() == 2;
    }
}
