package dev.gainsay.worker.internal.trial;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.listing.CallListing;
import dev.gainsay.worker.internal.load.SideLoader;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedListingRequest;
import dev.gainsay.worker.internal.protocol.SeedListingRequest.SeedListing;
import dev.gainsay.worker.internal.protocol.SeedListingRequest.SeedListings;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.scenario.InputPlans;
import dev.gainsay.worker.internal.scenario.Scenarios;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** The main class of a JVM that answers one {@link SeedListingRequest}. It loads the code, and runs none of it. */
public final class SeedLister {
    private SeedLister() {}

    public static void main(String[] arguments) {
        Worker.serve(SeedLister::serve);
    }

    private static void serve(Channel parent) throws IOException {
        SeedListingRequest request = parent.receive(SeedListingRequest.class);
        ClassPath classPath =
                new ClassPath(request.classPath().stream().map(Path::of).toList());
        SharedApi api = new SharedApi(
                List.of(new SideLoader(classPath, classPath::read)),
                null,
                request.directory().examined());
        InputPlans inputs = new InputPlans(api, request.directory(), List.of(), false);
        parent.send(new SeedListings(
                request.seeds().stream().flatMap(seed -> list(seed, inputs)).toList()));
    }

    private static Stream<SeedListing> list(Seed seed, InputPlans inputs) {
        SeedTerm call = seed.call();
        Class<?> owner = inputs.api().find(call.type());
        try {
            for (var member : owner == null ? List.of() : inputs.api().declared(owner)) {
                if (owner != null
                        && member instanceof Method method
                        && call.text().equals(method.getName() + Type.getMethodDescriptor(method))) {
                    Scenarios scenarios = new Scenarios(inputs, owner, method, false, List.of(seed));
                    Tape tape = new Tape();
                    tape.replay(scenarios.write(0));
                    return Stream.of(new SeedListing(seed, CallListing.of(scenarios.draw(tape))));
                }
            }
        } catch (Discard | Underivable | LinkageError | TypeNotPresentException unwritable) {
            // Another seed may do.
        }
        return Stream.empty();
    }
}
