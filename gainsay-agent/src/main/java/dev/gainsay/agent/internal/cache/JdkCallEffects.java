package dev.gainsay.agent.internal.cache;

import java.util.Map;
import java.util.regex.Pattern;

/** What it means for a test that the project's own code calls a method of the JDK, where no hook could tell. */
final class JdkCallEffects {
    private static final Map<Pattern, String> DOUBTS = Map.of(
            Pattern.compile("java/lang/System\\.(currentTimeMillis|nanoTime)\\(.*"
                    + "|java/time/.*\\.(now|dateNow)\\((Ljava/time/ZoneId;)?\\).*"
                    + "|java/time/(Clock|InstantSource)\\.(system|tick[MS]).*"
                    + "|java/util/(Date|GregorianCalendar)\\.<init>\\((Ljava/util/\\w+;)*\\).*"
                    + "|java/util/(Gregorian)?Calendar\\.getInstance.*|java/lang/management/.*"
                    + "|.*\\.(lastModified|getLastModifiedTime|lastModifiedTime|creationTime|lastAccessTime)\\(.*"),
            Effects.CLOCK,
            Pattern.compile("java/util/(Splittable)?Random\\.<init>\\(\\).*|java/lang/(Strict)?Math\\.random.*"
                    + "|java/util/concurrent/ThreadLocalRandom\\..*|java/security/SecureRandom\\..*"
                    + "|java/util/UUID\\.randomUUID.*|java/util/Collections\\.shuffle\\(Ljava/util/List;\\).*"
                    + "|java/util/random/.*\\.(getDefault|of|create\\(\\)).*"),
            Effects.CHANCE,
            Pattern.compile("java/lang/System\\.(set|clear)Propert.*|java/util/(Locale|TimeZone)\\.setDefault.*"),
            Effects.SETTING,
            Pattern.compile("java/lang/System\\.getProperties.*"),
            "it took all the system properties",
            Pattern.compile("java/lang/(System|Runtime)\\.load(Library)?\\(.*|java/lang/foreign/Linker\\..*"),
            "it used native code",
            Pattern.compile("java/lang/Process(Handle)?\\..*"),
            Effects.PROCESS,
            Pattern.compile("java/util/prefs/.*"),
            Effects.PREFERENCES,
            Pattern.compile(
                    "java/nio/file/Files\\.(isSymbolicLink|readSymbolicLink|getPosixFilePermissions|getOwner|getAttribute|getFileStore).*"
                            + "|java/io/File\\.get(Free|Usable|Total)Space.*"),
            "it read a file's attributes");

    /** Ways to state that no static field of the project shows. */
    private static final Pattern SHARING =
            Pattern.compile("java/lang/reflect/Field\\.[gs]et(Boolean|Byte|Char|Short|Int|Long|Float|Double)?\\(.*"
                    + "|java/lang/invoke/MethodHandles\\$Lookup\\.(findStatic(VarHandle|[GS]etter)|unreflect(VarHandle|[GS]etter)).*"
                    + "|org/junit/jupiter/api/extension/ExtensionContext\\.(getRoot|getParent|getStore).*");

    private JdkCallEffects() {}

    /** The doubt that a call of {@code owner.name(descriptor)} casts, or empty. */
    static String doubt(String call) {
        if (call.startsWith("java/")) {
            for (Map.Entry<Pattern, String> rule : DOUBTS.entrySet()) {
                if (rule.getKey().matcher(call).matches()) {
                    return rule.getValue();
                }
            }
        }
        return "";
    }

    static boolean shares(String call) {
        return SHARING.matcher(call).matches();
    }
}
