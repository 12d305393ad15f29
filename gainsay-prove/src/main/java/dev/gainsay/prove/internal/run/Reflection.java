package dev.gainsay.prove.internal.run;

import java.util.regex.Pattern;

/** What a method of the JDK can see of the program itself, so that equal calls may give other results in two versions. */
public enum Reflection {
    NONE,
    RESOURCES,
    /** Which class extends which. */
    HIERARCHY,
    /** Declarations and annotations, but for private methods. It can call whatever it finds. */
    MEMBERS,
    /** Private methods too. */
    PRIVATE_MEMBERS,
    /** Anything: frames, line numbers, where a class is declared. */
    CODE;

    private static final Pattern OF_NAMES = Pattern.compile(
            "java/lang/(Class\\.(desiredAssertionStatus|toString|get(Simple|Canonical|Type|Package)?Name|is(Array|Primitive)|getComponentType|getClassLoader)"
                    + "|reflect/Array\\.(getLength|newInstance|get\\w*))");
    private static final Pattern OF_RESOURCES =
            Pattern.compile("java/lang/(Class|ClassLoader|Module)\\.getResourceAsStream");
    private static final Pattern OF_HIERARCHY = Pattern.compile(
            "java/lang/(Class\\.(isInstance|cast|asSubclass|isAssignableFrom|getSuperclass|isEnum)|Object\\.clone|reflect/Array\\.set\\w*)");
    private static final Pattern OF_CODE = Pattern.compile(
            "java/lang/(Class\\.(getDeclaredClasses|getEnclosing\\w+|getNest\\w+|getProtectionDomain)|StackWalker\\..*|invoke/MethodHandles.*)"
                    + "|(sun|jdk/internal)/(misc|reflect)/.*|java/.*\\.(getStackTrace|getAllStackTraces|dumpStack)");
    private static final Pattern OF_MEMBERS =
            Pattern.compile("java/lang/(Class|ClassLoader|Module|Package|reflect/.*|invoke/(?!\\w+[fF]actory).*)\\..*"
                    + "|java/util/(ResourceBundle|ServiceLoader|concurrent/atomic/.*Updater)\\..*"
                    + "|java/io/Object(In|Out)put.*|java/beans/.*");

    /** For a method, by the internal name of its class. */
    public static Reflection of(String owner, String name) {
        String member = owner + "." + name;
        if (OF_NAMES.matcher(member).matches()) {
            return NONE;
        } else if (OF_RESOURCES.matcher(member).matches()) {
            return RESOURCES;
        } else if (OF_HIERARCHY.matcher(member).matches()) {
            return HIERARCHY;
        } else if (OF_CODE.matcher(member).matches()) {
            return CODE;
        } else if (member.matches("java/lang/Class\\.getDeclaredMethods?")) {
            return PRIVATE_MEMBERS;
        }
        return OF_MEMBERS.matcher(member).matches() ? MEMBERS : NONE;
    }
}
