package dev.gainsay.worker.internal.observe;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One thing that a caller can see after a call. It holds nothing of the side, so it can be sent to another JVM. */
public final class Observation implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What was there. */
    public enum Kind {
        NULL,
        /** Something that the hash stands for. */
        VALUE,
        /** Something that further observations look into. */
        OBJECT,
        THROWN,
        EXITED,
        BLOCKED,
        /** It ran out of steps, or waited for ever. */
        UNFINISHED,
        /** Its stack overflowed. */
        OVERFLOWED,
        /** Nothing can be concluded. */
        UNKNOWN
    }

    /** What makes a value one of the JDK's, for an example to return. A later one also serves for an earlier. */
    public enum Form {
        AS_IS,
        /** An enum constant's, since two may print alike. It serves only for another constant. */
        NAME,
        TEXT,
        LIST,
        MAP,
        OPAQUE
    }

    /** The differences that are findings only when the user asks for strictness. */
    public enum Note {
        MESSAGE("an exception's message differs"),
        OUTPUT("what it prints differs"),
        HASH_CODE("the number that hashCode returns differs"),
        MAGNITUDE("a comparison returns another number of the same sign"),
        ORDER("a collection that promises no order is in another"),
        FOLDER("it fails in another way when it opens a folder as a file"),
        PROGRESS("it has read or written another amount when a stream fails"),
        COMMANDS("it gives a collaborator the same commands in another order or form"),
        QUERIES("it asks a collaborator more or less often");

        public final String text;

        Note(String text) {
            this.text = text;
        }
    }

    public final long key;
    public final Kind kind;
    public final long hash;
    public final Form form;
    /** An exception's class, an exit code, what was blocked, or why nothing can be concluded. */
    public final String detail;

    public final transient @Nullable AccessPath route;
    /** The text, number or array of primitives itself, where it is one. */
    public transient @Nullable Object value;

    public @Nullable Note note;
    /** Whether getting here ran changed code that is examined in its own right. */
    public boolean tainted;
    /** Whether only a whole look gets here. */
    public boolean deep;

    public Observation(long key, Kind kind, long hash, Form form, String detail, @Nullable AccessPath route) {
        this.key = key;
        this.kind = kind;
        this.hash = hash;
        this.form = form;
        this.detail = detail;
        this.route = route;
    }

    /** For an ending that is no value. */
    public static Observation of(AccessPath route, Kind kind, String detail) {
        return new Observation(route.key(), kind, PlainValues.text(detail), Form.AS_IS, detail, route);
    }

    public Observation noting(Note sort) {
        note = sort;
        return this;
    }

    public boolean returned() {
        return kind == Kind.NULL || kind == Kind.VALUE || kind == Kind.OBJECT;
    }

    public boolean ended() {
        return kind != Kind.UNFINISHED && kind != Kind.OVERFLOWED;
    }

    public boolean isSameAs(Observation other) {
        return kind == other.kind && hash == other.hash;
    }

    /** Whether the two show different behaviour. What each side would have done after a blocked effect is unknown. */
    public boolean differsFrom(Observation other) {
        if (kind == Kind.UNKNOWN || other.kind == Kind.UNKNOWN || (!ended() && !other.ended())) {
            return false;
        }
        return !isSameAs(other) && !(kind == Kind.BLOCKED && other.kind == Kind.BLOCKED);
    }
}
