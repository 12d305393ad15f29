package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import java.util.Set;

/** Code that a run may execute without the prover having entered it. A proof has to look at it some other way. */
public sealed interface Unseen {
    /**
     * A call.
     *
     * @param owner for a virtual call, the nearest type that the receiver is known to have
     * @param handed the types of the objects whose methods the callee could call
     */
    record Invocation(boolean virtual, String owner, String name, String descriptor, Set<String> handed)
            implements Unseen {
        /** The JDK compares, hashes or prints objects whose classes are not known. */
        static Invocation ofAnyObject() {
            return of(Set.of(Code.OBJECT));
        }

        /** The JDK compares, hashes or prints objects of these types. */
        public static Invocation of(Set<String> handed) {
            return new Invocation(false, "java/util/Objects", "hashCode", "(Ljava/lang/Object;)I", handed);
        }

        /** A collection is read by its contract, which any of its methods may serve. */
        static Invocation ofContainer(String type) {
            return new Invocation(true, type, "size", "()I", Set.of());
        }

        /** The JDK copies a collection of one of the project's classes, through any of its methods. */
        static Invocation ofCopy(String type) {
            return new Invocation(
                    false, "java/util/List", "copyOf", "(Ljava/util/Collection;)Ljava/util/List;", Set.of(type));
        }
    }

    /** The body of a lambda that was handed over. It is the same in both versions, but what it calls need not be. */
    record Body(MethodBody method) implements Unseen {}

    /** The default methods of the interface of a lambda that was handed over. */
    record Defaults(String type) implements Unseen {}

    /** The methods of a new object of a local class that was handed over. */
    record Members(String type) implements Unseen {}
}
