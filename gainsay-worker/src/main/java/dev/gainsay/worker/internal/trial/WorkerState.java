package dev.gainsay.worker.internal.trial;

import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.guide.SharedParts;
import dev.gainsay.worker.internal.load.SideLoader;
import dev.gainsay.worker.internal.protocol.Assignment;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.run.HangDetector;
import dev.gainsay.worker.internal.run.LoadedSide;
import dev.gainsay.worker.internal.run.SharedJvmState;
import dev.gainsay.worker.internal.run.SideRunner;
import dev.gainsay.worker.internal.scenario.InputPlans;
import dev.gainsay.worker.internal.scenario.Scenarios;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What the methods in one worker share: the sides' classes, the plans for their types, and parts of good inputs. */
public final class WorkerState {
    /** A method, with the way to draw its scenarios and to run them on each side. */
    public record MethodRunners(Scenarios scenarios, List<SideRunner> sides) {}

    /** Says why a method cannot be examined. */
    public static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Unfit(String reason) {
            super(reason);
        }
    }

    private final WorkerSetup setup;
    private final SharedJvmState surroundings;
    private final HangDetector watchdog;
    private final List<ClassLoader> describers = new ArrayList<>();
    private final List<LoadedSide> versions = new ArrayList<>();
    private final Map<String, InputPlans> inputsByPackage = new HashMap<>();
    private final Map<Integer, List<Seed>> seeds = new HashMap<>();
    private final SharedParts parts = new SharedParts();

    public WorkerState(WorkerSetup setup, SharedJvmState surroundings, HangDetector watchdog) {
        this.setup = setup;
        this.surroundings = surroundings;
        this.watchdog = watchdog;
        Predicate<String> examined = name -> setup.directory().examined().contains(TypeIndex.topLevel(name));
        Simulation.examine(examined);
        for (WorkerSetup.Side side : setup.sides()) {
            ClassPath classPath =
                    new ClassPath(side.classPath().stream().map(Path::of).toList());
            describers.add(new SideLoader(classPath, classPath::read));
            versions.add(new LoadedSide(classPath, side.watches(), examined, setup.marks(), versions.size()));
        }
    }

    void addEverPassed(BitSet marks) {
        versions.forEach(version -> version.addEverPassed(marks));
    }

    /** All that this worker has been given for a method. The caller adds to them. */
    List<Seed> seedsOf(Target target) {
        return seeds.computeIfAbsent(target.id(), any -> new ArrayList<>());
    }

    void close() {
        versions.forEach(version -> version.classPath().close());
    }

    void reload() {
        versions.forEach(LoadedSide::reload);
    }

    /** {@code remoteSide} leads to the worker that runs the old side, if another does. */
    MethodSearch methodSearch(Assignment assignment, List<Object> constants, @Nullable Channel remoteSide) {
        Target target = assignment.target();
        List<Seed> known = assignment.seeds() == null ? null : seedsOf(target);
        MethodRunners runners = runners(target, known);
        WorkerSetup.Rules rules = setup.rules();
        if (rules != null) {
            return new MethodSearch(
                    assignment,
                    constants,
                    audit(target, runners, rules),
                    runners.scenarios(),
                    parts,
                    setup.marks(),
                    true);
        }
        Predicate<Feedback> divergence = remoteSide == null
                ? feedback -> versions.get(1).reportDivergence(versions.get(0), feedback)
                : feedback -> false;
        DiffTrial comparison = new DiffTrial(
                target,
                runners.scenarios(),
                remoteSide == null ? runners.sides().get(0) : new RemoteSide(remoteSide, target, known),
                runners.sides().get(1),
                divergence,
                setup.strict());
        return new MethodSearch(
                assignment, constants, comparison, runners.scenarios(), parts, setup.marks(), remoteSide == null);
    }

    private CheckTrial audit(Target target, MethodRunners runners, WorkerSetup.Rules rules) {
        String name = rules.references().get(target.id());
        SideRunner subject = runners.sides().get(0);
        Method reference = name == null ? null : (Method) find(subject.owner(), name, target);
        return new CheckTrial(
                target,
                runners.scenarios(),
                subject,
                reference,
                reference == null ? subject : subject.of(reference),
                new Faults(new Code(versions.get(0).classPath()), rules.exceptions()),
                setup.strict());
    }

    public MethodRunners runners(Target target) {
        return runners(target, null);
    }

    /** With {@code given}, the scenarios are drawn from those. */
    MethodRunners runners(Target target, @Nullable List<Seed> given) {
        InputPlans inputs = inputsByPackage.computeIfAbsent(
                String.valueOf(target.inPackage()),
                any -> new InputPlans(
                        new SharedApi(
                                describers,
                                target.inPackage(),
                                setup.directory().examined()),
                        setup.directory(),
                        setup.fixtures(),
                        setup.strict()));
        try {
            Class<?> owner = Class.forName(target.name().type(), false, describers.get(0));
            Executable executable = find(owner, target.name().name(), target);
            for (Class<?> parameter : executable.getParameterTypes()) {
                if (!inputs.api().canName(parameter)) {
                    throw new Unfit("a caller cannot name the type " + parameter.getTypeName()
                            + " on both sides: test it through a method that calls it");
                }
            }
            return new MethodRunners(
                    new Scenarios(inputs, owner, executable, target.readsInput(), given),
                    versions.stream()
                            .map(version ->
                                    new SideRunner(version, surroundings, watchdog, inputs.api(), owner, executable))
                            .toList());
        } catch (Scenarios.Retyped retyped) {
            throw new Unfit(String.valueOf(retyped.getMessage()));
        } catch (Underivable unbuildable) {
            throw new Unfit("no " + unbuildable.type() + " can be built: give a static factory for it with --fixtures");
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException absent) {
            throw new Unfit("a class cannot be loaded (" + absent + "): add what it needs with --class-path");
        }
    }

    private static Executable find(Class<?> owner, String name, Target target) {
        Stream<? extends Executable> named = name.equals(MethodName.CONSTRUCTOR)
                ? Stream.of(owner.getDeclaredConstructors())
                : SharedApi.ancestors(owner).stream()
                        .flatMap(ancestor -> Stream.of(ancestor.getDeclaredMethods()))
                        .filter(method -> method.getName().equals(name) && !method.isBridge());
        // Where only this side overrides a library's protected method, the call names the library's.
        Predicate<Executable> isElsewhere = each -> Modifier.isProtected(each.getModifiers())
                && target.inPackage() != null
                && !each.getDeclaringClass().getPackageName().equals(target.inPackage());
        return named.filter(each -> target.descriptor()
                        .equals(
                                each instanceof Method method
                                        ? Type.getMethodDescriptor(method)
                                        : Type.getConstructorDescriptor((Constructor<?>) each)))
                .min(Comparator.comparing(isElsewhere::test))
                .orElseThrow(() -> new Unfit("the compiler made it, so no source can call it"));
    }
}
