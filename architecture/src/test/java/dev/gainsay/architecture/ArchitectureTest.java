package dev.gainsay.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads every {@code gainsay-*} folder, so a new module is covered as soon as it has code. */
class ArchitectureTest {
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    /** A module may use only those after it. */
    private static final List<String> ORDER = Stream.of(
                    "maven-plugin",
                    "cli",
                    "report",
                    "diff",
                    "worker",
                    "reduce",
                    "project",
                    "junit",
                    "prove",
                    "agent",
                    "bytecode",
                    "core")
            .map(name -> "gainsay-" + name)
            .toList();

    private static List<String> modules;
    private static JavaClasses product;

    @BeforeAll
    static void readEveryModule() throws IOException {
        try (Stream<Path> folders = Files.list(ROOT)) {
            modules = folders.filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
                    .map(folder -> folder.getFileName().toString())
                    .filter(name -> name.startsWith("gainsay-"))
                    .toList();
        }
        List<Path> outputs = modules.stream().map(ArchitectureTest::output).toList();
        assertThat(outputs)
                .allSatisfy(output -> assertThat(output)
                        .as("Every module must be built first: make architecture/pom.xml depend on it")
                        .isDirectory());
        product = new ClassFileImporter().importPaths(outputs);
    }

    private static Path output(String module) {
        return ROOT.resolve(module).resolve("target/classes");
    }

    private static DescribedPredicate<JavaClass> in(List<String> some) {
        return describe("are in " + some, type -> some.contains(moduleOf(type)));
    }

    /** Empty for a class that is not Gainsay's. */
    private static String moduleOf(JavaClass type) {
        return type.getBaseComponentType()
                .getSource()
                .filter(source -> source.getUri().getScheme().equals("file"))
                .map(source ->
                        ROOT.relativize(Path.of(source.getUri())).getName(0).toString())
                .orElse("");
    }

    @Test
    void modulesUseOnlyThoseBelowThem() {
        assertThat(ORDER).containsAll(modules);
        for (String module : modules) {
            noClasses()
                    .that(in(List.of(module)))
                    .should()
                    .dependOnClassesThat(in(ORDER.subList(0, ORDER.indexOf(module))))
                    .check(product);
        }
    }

    @Test
    void theCoreNeedsOnlyTheJdk() {
        classes()
                .that(in(List.of("gainsay-core")))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.gainsay..", "java..", "org.jspecify..")
                .check(product);
    }

    /** The worker's other packages load and run examined code, which may do anything. */
    @Test
    void theCommandsJvmKnowsOnlyTheWorkersMessagesAndMainClasses() {
        DescribedPredicate<JavaClass> runsExaminedCode = describe(
                "run examined code",
                type -> type.getPackageName().startsWith("dev.gainsay.worker.")
                        && !type.getPackageName().endsWith(".protocol")
                        && type.tryGetMethod("main", String[].class).isEmpty());
        noClasses()
                .that(in(ORDER.subList(0, ORDER.indexOf("gainsay-worker"))))
                .or()
                .resideInAPackage("dev.gainsay.worker.internal.protocol")
                .should()
                .dependOnClassesThat(runsExaminedCode)
                .check(product);
        noClasses()
                .that(in(ORDER.subList(0, ORDER.indexOf("gainsay-worker"))))
                .should()
                .callCodeUnitWhere(describe(
                        "is the worker's own, or loads a class",
                        call -> (moduleOf(call.getTargetOwner()).equals("gainsay-worker")
                                        && !call.getTargetOwner()
                                                .getPackageName()
                                                .endsWith(".protocol"))
                                || (call.getTargetOwner().isAssignableTo(ClassLoader.class)
                                        && call.getName().matches("<init>|loadClass|defineClass"))))
                .check(product);
    }

    @Test
    void reportsRunNoProver() {
        noClasses()
                .that(in(List.of("gainsay-report")))
                .should()
                .dependOnClassesThat(in(List.of("gainsay-prove")))
                .check(product);
    }

    @Test
    void fewSimpleNamesAreUsedTwice() {
        Map<String, Long> uses = product.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getSimpleName, Collectors.counting()));

        assertThat(uses.keySet().stream().filter(name -> uses.get(name) > 1)).hasSizeLessThanOrEqualTo(10);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(product);
    }

    @Test
    void whatIsNotThePublicApiIsInternal() {
        classes()
                .should()
                .resideInAnyPackage(
                        "dev.gainsay",
                        "dev.gainsay.constraint",
                        "dev.gainsay.state",
                        "dev.gainsay.junit",
                        "dev.gainsay.check",
                        "dev.gainsay..internal..")
                .check(product);
    }

    @Test
    void nothingPrintsUnlessThatIsItsJob() {
        noClasses()
                .that(describe(
                        "lack @SuppressWarnings(\"SystemOut\")",
                        type -> !source(type).contains("\"SystemOut\"")))
                .should(ACCESS_STANDARD_STREAMS)
                .check(product);
    }

    /** The mark is not kept in class files. */
    private static String source(JavaClass type) {
        Path file = ROOT.resolve(moduleOf(type))
                .resolve("src/main/java")
                .resolve(type.getPackageName().replace('.', '/'))
                .resolve(type.getSourceCodeLocation().getSourceFileName());
        try {
            return Files.exists(file) ? Files.readString(file) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
