package dev.gainsay.worker.internal.scenario;

import java.lang.reflect.Method;
import java.util.regex.Pattern;

/** What the name of a method says of it. Java has no better way to tell a command from a query. */
public final class NameGuesses {
    private static final Pattern COMMAND = Pattern.compile(
            "(save|send|store|persist|insert|update|upsert|delete|remove|add|put|set|write|publish|emit|post|submit|notify|create|charge|refund|pay|transfer|debit|credit|reserve|release|cancel|commit|rollback|enqueue|offer|push|execute|dispatch|register|merge|append|increment|decrement|schedule|upload|evict|invalidate|lock|unlock|mark)([A-Z_].*)?");
    private static final Pattern MOVING = Pattern.compile(
            "(next|previous|read|poll|pop|take|skip|consume|advance|clear|reset|close|flush|drain|begin|end|start|stop|finish|sample|random|generate|await|join|call|run|parse|digest|doFinal|getAnd|dequeue|acquire|unwrap|empty)([A-Z_].*)?");

    private NameGuesses() {}

    /** Whether calling it on a collaborator is an effect, and not a question. */
    static boolean isCommand(Method method) {
        return method.getReturnType() == void.class
                || COMMAND.matcher(method.getName()).matches();
    }

    /** Whether it probably leaves its receiver otherwise than it found it. */
    public static boolean mayChangeReceiver(Method method) {
        return isCommand(method) || MOVING.matcher(method.getName()).matches();
    }
}
