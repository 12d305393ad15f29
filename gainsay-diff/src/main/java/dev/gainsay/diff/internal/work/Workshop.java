package dev.gainsay.diff.internal.work;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.diff.internal.jvm.Channel;
import dev.gainsay.diff.internal.load.SideLoader;
import dev.gainsay.diff.internal.result.MethodName;
import dev.gainsay.diff.internal.run.Performance;
import dev.gainsay.diff.internal.run.Surroundings;
import dev.gainsay.diff.internal.run.Version;
import dev.gainsay.diff.internal.run.Watchdog;
import dev.gainsay.diff.internal.scenario.Api;
import dev.gainsay.diff.internal.scenario.Inputs;
import dev.gainsay.diff.internal.scenario.Scenarios;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.guide.Parts;
import dev.gainsay.prove.internal.code.Code;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What the methods in one worker share: the sides' classes, the plans for their types, and parts of good inputs. */
public final class Workshop {
    /** A method, with the way to draw its scenarios and to run them on each side. */
    public record Bench(Scenarios scenarios, List<Performance> sides) {}

    /** Says why a method cannot be examined. */
    public static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Unfit(String reason) {
            super(reason);
        }
    }

    private final Setup setup;
    private final Surroundings surroundings;
    private final Watchdog watchdog;
    private final List<ClassLoader> describers = new ArrayList<>();
    private final List<Version> versions = new ArrayList<>();
    private final Map<String, Inputs> inputsByPackage = new HashMap<>();
    private final Parts parts = new Parts();

    public Workshop(Setup setup, Surroundings surroundings, Watchdog watchdog) {
        this.setup = setup;
        this.surroundings = surroundings;
        this.watchdog = watchdog;
        for (Setup.Side side : setup.sides()) {
            ClassPath classPath =
                    new ClassPath(side.classPath().stream().map(Path::of).toList());
            describers.add(new SideLoader(classPath, classPath::read));
            versions.add(new Version(classPath, side.watches(), setup.marks(), versions.size()));
        }
    }

    void addEverPassed(BitSet marks) {
        versions.forEach(version -> version.addEverPassed(marks));
    }

    void reload() {
        versions.forEach(Version::reload);
    }

    /** Takes the channel to the worker that runs the old side, if another does. */
    Examination examination(Assignment assignment, List<Object> constants, @Nullable Channel twin) {
        Target target = assignment.target();
        Bench bench = bench(target);
        Setup.Rules rules = setup.rules();
        if (rules != null) {
            return new Examination(
                    assignment, constants, audit(target, bench, rules), bench.scenarios(), parts, setup.marks(), true);
        }
        Consumer<Feedback> divergence =
                twin == null ? feedback -> versions.get(1).reportDivergence(versions.get(0), feedback) : feedback -> {};
        Comparison comparison = new Comparison(
                target,
                bench.scenarios(),
                twin == null ? bench.sides().get(0) : new Twin(twin, target),
                bench.sides().get(1),
                divergence,
                setup.strict());
        return new Examination(
                assignment, constants, comparison, bench.scenarios(), parts, setup.marks(), twin == null);
    }

    private Audit audit(Target target, Bench bench, Setup.Rules rules) {
        String name = rules.references().get(target.id());
        Performance subject = bench.sides().get(0);
        Method reference = name == null ? null : (Method) find(subject.owner(), name, target.descriptor());
        return new Audit(
                target,
                bench.scenarios(),
                subject,
                reference,
                reference == null ? subject : subject.of(reference),
                new Faults(new Code(versions.get(0).classPath()), rules.exceptions()),
                setup.strict());
    }

    public Bench bench(Target target) {
        Inputs inputs = inputsByPackage.computeIfAbsent(
                String.valueOf(target.inPackage()),
                any -> new Inputs(
                        new Api(describers, target.inPackage()), setup.directory(), setup.fixtures(), setup.strict()));
        try {
            Class<?> owner = Class.forName(target.name().type(), false, describers.get(0));
            Executable executable = find(owner, target.name().name(), target.descriptor());
            for (Class<?> parameter : executable.getParameterTypes()) {
                if (!inputs.api().canName(parameter)) {
                    throw new Unfit("a caller cannot name the type " + parameter.getTypeName()
                            + " on both sides: test it through a method that calls it");
                }
            }
            return new Bench(
                    new Scenarios(inputs, owner, executable, target.readsInput()),
                    versions.stream()
                            .map(version ->
                                    new Performance(version, surroundings, watchdog, inputs.api(), owner, executable))
                            .toList());
        } catch (Underivable unbuildable) {
            throw new Unfit("no " + unbuildable.type() + " can be built: give a static factory for it with --fixtures");
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException absent) {
            throw new Unfit("a class cannot be loaded (" + absent + "): add what it needs with --class-path");
        }
    }

    private static Executable find(Class<?> owner, String name, String descriptor) {
        Stream<? extends Executable> named = name.equals(MethodName.CONSTRUCTOR)
                ? Stream.of(owner.getDeclaredConstructors())
                : Api.ancestors(owner).stream()
                        .flatMap(ancestor -> Stream.of(ancestor.getDeclaredMethods()))
                        .filter(method -> method.getName().equals(name) && !method.isBridge());
        return named.filter(each -> descriptor.equals(
                        each instanceof Method method
                                ? Type.getMethodDescriptor(method)
                                : Type.getConstructorDescriptor((Constructor<?>) each)))
                .findFirst()
                .orElseThrow(() -> new Unfit("the compiler made it, so no source can call it"));
    }
}
