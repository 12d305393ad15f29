package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method to examine.
 *
 * @param inPackage the package that a call must be made from, if it is not public
 * @param nodes the methods in the call graph that a call may run
 * @param distance how many calls away the nearest change is
 * @param nearest the index of that change, or -1 if the method is examined for another reason
 * @param changes the indices of all the changes that it can reach
 * @param leniency which differences count beside those that the call itself causes
 * @param signature its name and both versions' fingerprints
 */
public record Target(
        int id,
        MethodName name,
        String descriptor,
        @Nullable String inPackage,
        List<String> nodes,
        int distance,
        int nearest,
        BitSet changes,
        Leniency leniency,
        boolean readsInput,
        String signature)
        implements Serializable {
    /** How far a difference may be from being the call's own doing. */
    public enum Leniency {
        NONE,
        /** It may have begun before the call, as when the constructor changed. */
        EARLIER,
        /** It may also show only through another changed method: the user asked about this one and no other. */
        ANY
    }
}
