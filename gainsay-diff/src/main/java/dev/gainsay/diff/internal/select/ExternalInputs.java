package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.Use;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows the uses of the JDK through which something other than its arguments gets into a method. */
final class ExternalInputs {
    private static final Set<String> DEFAULTED = Set.of(
            "toUpperCase()Ljava/lang/String;",
            "toLowerCase()Ljava/lang/String;",
            "getBytes()[B",
            "<init>([B)V",
            "<init>([BII)V",
            "<init>(Ljava/io/InputStream;)V",
            "<init>(Ljava/io/OutputStream;)V",
            "toString()Ljava/lang/String;");
    private static final Pattern DEFAULTED_OWNER = Pattern.compile(
            "java/(lang/String|io/(InputStreamReader|OutputStreamWriter|PrintStream|PrintWriter|ByteArrayOutputStream)|util/Scanner)");
    private static final Pattern LOCAL_OWNER = Pattern.compile(
            "java/(text/(\\w*Format\\w*|Collator|BreakIterator)|util/(\\w*Calendar|Date|Formatter|ResourceBundle)|time/format/\\w+|sql/(Date|Time\\w*))");
    private static final Pattern LOCAL_MEMBER = Pattern.compile(
            "(getDefault|systemDefault|defaultCharset|now\\(\\)|(format|formatted|printf)\\((Ljava/lang/String;|\\[)).*");

    private ExternalInputs() {}

    static boolean isStandardInput(Use use) {
        return use.how() == Use.How.READ_STATIC
                && use.member().startsWith("in:")
                && use.owner().equals("java/lang/System");
    }

    /** Whether it depends on the default locale, time zone or charset. */
    static boolean isEnvironment(Use use) {
        return use.isCall()
                && use.owner().startsWith("java/")
                && (LOCAL_MEMBER.matcher(use.member()).matches()
                        || LOCAL_OWNER.matcher(use.owner()).matches()
                        || (DEFAULTED.contains(use.member())
                                && DEFAULTED_OWNER.matcher(use.owner()).matches()));
    }
}
