package dev.gainsay.internal.expr;

import java.io.Serializable;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is guessed from the names of methods, types and annotations, where Java has no better way to tell. */
public final class NameGuesses {
    /** What a word says of a method. Most say it by being the first of its name. */
    @SuppressWarnings("ImmutableEnumChecker") // Set.of is.
    private enum Cue {
        ASKS("""
                get find is has have was are can could should may must needs count contains exists matches supports
                allows accepts knows equals compare lookup look load fetch read query search list select resolve peek
                size length index calculate compute estimate evaluate describe format parse convert transform map
                translate normalize normalise encode decode hash to as of"""),
        /** It gives what it looks for. */
        FETCHES("get read load fetch list find lookup look query search select"),
        /** As a boolean, it says whether something is there. It may be the last word too: {@code userExists}. */
        DETECTS("exists has contains find lookup look"),
        /** It says how many there are, as the first word or the last. */
        COUNTS("count size"),
        /** It gives back what it was given to keep. */
        STORES("save persist merge"),
        /** As all that a lookup names, it leaves what is looked for open: {@code findOneByName}, {@code containsKey}. */
        ANY("up one first distinct key"),
        /** It asks, if it is the one method of its interface. */
        APPLIES("apply test accept filter"),
        FILLS("add put append insert push offer write"),
        COMMANDS("""
                save send store persist update upsert delete remove set publish emit post submit notify create charge
                refund pay transfer debit credit reserve release cancel commit rollback enqueue execute dispatch
                register unregister merge increment decrement schedule upload download evict invalidate lock unlock mark
                withdraw deposit bill purge truncate drop destroy erase wipe expire revoke grant approve reject confirm
                ship deliver fire trigger broadcast subscribe unsubscribe connect disconnect shutdown restart terminate
                kill abort activate deactivate enable disable refresh reload sync synchronize migrate deploy install
                rotate renew retry allocate assign attach detach archive restore replace rename move settle capture
                authorize perform invoke exec ack acknowledge"""),
        /** It moves its receiver on, as reading does a reader. */
        MOVES("""
                next previous read poll pop take skip consume advance clear reset close open flush drain begin end start
                stop pause resume finish complete sample random generate await join call run parse digest do dequeue
                acquire unwrap empty receive roll tick"""),
        /** It runs the callback that it is given. */
        RUNS("execute run call in with within do transact transactional"),
        LOGS("trace debug info warn warning error fatal severe fine finer finest log at"),
        /** A verb that is as often a noun: {@code creditLimit}. */
        NOUN("""
                credit debit charge refund transfer release reserve lock mark post offer schedule store update commit
                upload download deposit bill pay ship retry archive refresh sync connect read write start end stop open
                close sample call run poll batch capture merge trigger grant"""),
        /** As the last word after a {@link #NOUN}, it makes the whole a thing. */
        ATTRIBUTE("""
                limit limits count size id name type kind code key status state amount balance total fee price cost rate
                score ratio date day time millis nanos seconds instant timeout interval delay period duration policy mode
                level version number url uri path index offset position line column hash enabled allowed required"""),
        /** Anywhere after the first word, it says what is asked about: {@code rateFor}, {@code userById}. */
        ABOUT("of for by at"),
        /** It joins a second verb on: {@code getAndSet}, {@code findOrCreate}, {@code computeIfAbsent}. After "by" it joins criteria. */
        JOINS("and or if");

        private final Set<String> words;

        Cue(String words) {
            this.words = Set.of(words.split("\\s+"));
        }

        boolean has(String word) {
            return words.contains(word);
        }
    }

    /** What an annotation says by its simple name, so that every framework's and every version's counts. */
    private enum Mark {
        INJECTED("Inject|Autowired|Resource|EJB|PersistenceContext|Value"),
        STARTS("PostConstruct"),
        OPTIONAL("Nullable|Autowired"),
        BEAN("Component|Service|Repository|(Rest)?Controller(Advice)?|Configuration|SpringBootApplication"
                + "|Named|Singleton|Stateless|\\w+Scoped"),
        BOUND("Entity|Embeddable|MappedSuperclass|Document|Table|Column|Id|GeneratedValue|(One|Many)To(One|Many)"
                + "|Json(Property|Alias|RootName|IgnoreProperties|AutoDetect)|JsonbProperty|SerializedName"
                + "|Xml(RootElement|Type|Element|Attribute|AccessorType)|ConfigurationProperties"),
        ID("Id"),
        UNBOUND("(Xml|Jsonb)?Transient|JsonIgnore"),
        REQUIRED("Not(Null|Blank|Empty)");

        private final Pattern names;

        Mark(String names) {
            this.names = Pattern.compile(names);
        }

        boolean is(String simpleName) {
            return names.matcher(simpleName).matches();
        }

        boolean isOn(AnnotatedElement element) {
            return Stream.of(element.getAnnotations())
                    .anyMatch(annotation -> is(annotation.annotationType().getSimpleName()));
        }
    }

    /** A sort of text that programs commonly parse, with the beginnings of the words that name it. */
    public enum TextFormat {
        NUMBER("number|numeric|decimal|integer|double|amount"),
        URL("url|uri|host|link"),
        EMAIL("e?mail"),
        PATH("path|file"),
        DATE("date|time|duration"),
        VERSION("version|address"),
        WORDS("word|sentence|name"),
        PAIRS("csv|query|header|propert|param"),
        JSON("json"),
        MARKUP("html|xml|tag|node");

        private final String stems;

        TextFormat(String stems) {
            this.stems = stems;
        }
    }

    /**
     * What a collaborator's method looks for.
     *
     * @param criteria what it names, other than the collaborator's own kind of thing: none for {@code findAll}, and two
     *     for {@code countByNameAndAge}
     * @param selects whether it picks among several, as {@code getName} does not
     */
    public record Lookup(Result result, List<String> criteria, boolean selects) implements Serializable {
        /** What it tells of that. */
        public enum Result {
            PRESENCE,
            ABSENCE,
            COUNT,
            OBJECTS,
            /** It is a question, and no lookup. */
            OTHER
        }

        /** Whether it finds a part of what another does, given the same values. */
        public boolean narrows(Lookup wider) {
            return selects
                    && wider.selects
                    && criteria.containsAll(wider.criteria)
                    && criteria.size() > wider.criteria.size();
        }
    }

    /**
     * A command such as {@code saveAllAndFlush}.
     *
     * @param verb what it does: {@code save}, {@code delete} or {@code flush}
     * @param ofMany whether it takes a collection, and does that to each
     * @param byId whether it takes ids in the place of objects
     * @param flushes whether it then flushes too
     */
    public record StoreCommand(String verb, boolean ofMany, boolean byId, boolean flushes) {
        /** Whether it is another way to do what one does, or a part of that. */
        public boolean overlaps(StoreCommand other) {
            return !equals(other)
                    && (verb.equals(other.verb)
                            || (flushes && other.verb.equals("flush"))
                            || (other.flushes && verb.equals("flush")));
        }
    }

    private static final Pattern WORD_START = Pattern.compile("[_. $]|(?<=[a-z0-9])(?=[A-Z])");

    private static final Pattern SETTING =
            Pattern.compile("set[A-Z]\\w*|(add|remove)\\w*(Attribute|Header|Cookie)|rejectValue");
    private static final Pattern OF_STORE = Pattern.compile("save(All)?(AndFlush)?|delete(All)?(ById)?|flush");

    /** The words that many unrelated names share. */
    private static final Set<String> FILLERS =
            Set.of("get set is has to of for by with and or as in on do from all".split(" "));

    /** Each group has words of which no method is renamed from one to another. */
    private static final List<Set<String>> OPPOSITES =
            Stream.of("""
            min max,minimum maximum,first last,even odd,upper lower,asc desc,ascending descending,start end stop,left right,\
            add remove subtract,plus minus,encode decode,encrypt decrypt,read write,reader writer,open close,before after,\
            next previous,and or,any all none,enable disable,increment decrement,floor ceil ceiling,up down,in out,\
            input output,width height,x y z,row column,credit debit,net gross,prefix suffix,head tail,push pop,get set,\
            positive negative,above below,high low,highest lowest,earliest latest,request response,import export""".split(",")).map(group -> Set.of(group.split(" "))).toList();

    private NameGuesses() {}

    /** The words of a name that say what it is about. */
    public static List<String> tellingWords(String name) {
        return words(name).stream().filter(word -> !FILLERS.contains(word)).toList();
    }

    /** Whether two names say contrary things, as {@code minPrice} and {@code maxPrice}, or {@code lock} and {@code unlock}. */
    public static boolean areOpposites(String one, String other) {
        List<String> mine = words(one);
        List<String> theirs = words(other);
        return mine.contains("not") != theirs.contains("not")
                || mine.stream()
                        .filter(word -> !theirs.contains(word))
                        .anyMatch(
                                word -> theirs.stream().anyMatch(its -> !mine.contains(its) && areContrary(word, its)));
    }

    private static boolean areContrary(String one, String other) {
        return OPPOSITES.stream().anyMatch(group -> group.contains(one) && group.contains(other))
                || Stream.of("un", "in", "de", "dis", "non")
                        .anyMatch(not -> one.equals(not + other) || other.equals(not + one));
    }

    private static List<String> words(String name) {
        List<String> words = WORD_START
                .splitAsStream(name)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        return words.isEmpty() ? List.of("") : words;
    }

    private static boolean startsWith(Method method, Cue cue) {
        return cue.has(words(method.getName()).get(0));
    }

    private static boolean isCommandWord(String word) {
        return Cue.COMMANDS.has(word) || Cue.FILLS.has(word);
    }

    /** Whether a method that takes nothing is named as a thing, though it starts as a verb does. */
    private static boolean isNoun(Method method) {
        List<String> words = words(method.getName());
        return method.getParameterCount() == 0
                && words.size() > 1
                && Cue.NOUN.has(words.get(0))
                && Cue.ATTRIBUTE.has(words.get(words.size() - 1));
    }

    /** Whether a method gives nothing, or is named for an effect. */
    public static boolean isPlainlyCommand(Method method) {
        List<String> words = words(method.getName());
        boolean joined = words.stream()
                .takeWhile(word -> !word.equals("by"))
                .dropWhile(word -> !Cue.JOINS.has(word))
                .skip(1)
                .limit(1)
                .anyMatch(word -> isCommandWord(word) || word.equals("absent"));
        return method.getReturnType() == void.class || joined || (isCommandWord(words.get(0)) && !isNoun(method));
    }

    /** Whether a call on a collaborator of some type is only made for its result, as far as names can tell. */
    public static boolean isPlainlyQuestion(Class<?> type, Method method) {
        List<String> words = words(method.getName());
        if (isPlainlyCommand(method)) {
            return false;
        } else if (isFunction(type, method)) {
            return true;
        } else if (method.getParameterCount() == 0) {
            return !mayChangeReceiver(method);
        }
        if (Cue.ASKS.has(words.get(0))) {
            // Unlike readSetting(name), read(buffer) moves a stream on.
            return !method.getName().equals("read");
        }
        return !Cue.MOVES.has(words.get(0)) && words.stream().skip(1).anyMatch(Cue.ABOUT::has);
    }

    private static boolean isFunction(Class<?> type, Method method) {
        Class<?> owner = method.getDeclaringClass();
        return owner != Callable.class
                && Members.abstractMethods(type).size() == 1
                && (owner.getName().startsWith("java.")
                        || startsWith(method, Cue.APPLIES)
                        || (type.isAnnotationPresent(FunctionalInterface.class)
                                && !startsWith(method, Cue.MOVES)
                                && !startsWith(method, Cue.RUNS)));
    }

    /** Null if a method of a collaborator is not named as a lookup. */
    public static @Nullable Lookup lookup(Class<?> collaborator, Method method) {
        if (method.getName().equals("isEmpty")) {
            return new Lookup(Lookup.Result.ABSENCE, List.of(), true);
        }
        List<String> words = words(method.getName());
        String first = words.get(0);
        String last = words.get(words.size() - 1);
        Class<?> type = Members.unboxed(method.getReturnType());
        boolean tells = type == boolean.class;
        boolean counts = type == int.class || type == long.class;
        Cue cue = tells ? Cue.DETECTS : counts ? Cue.COUNTS : Cue.FETCHES;
        boolean trails = (tells || counts) && !cue.has(first) && cue.has(last);
        if ((!cue.has(first) && !trails) || (cue == Cue.FETCHES && type.isPrimitive()) || isPlainlyCommand(method)) {
            return null;
        }
        int from = trails && !Cue.FETCHES.has(first) ? 0 : 1;
        String named = " " + String.join(" ", words.subList(from, words.size() - (trails ? 1 : 0))) + " ";
        List<String> parts = List.of(named.split(" by(?= )", 2));
        String subject = singular(parts.get(0).replaceFirst("^ all\\b", "").strip());
        Set<String> criteria = new LinkedHashSet<>();
        if (!Cue.ANY.has(subject)
                && words(collaborator.getSimpleName()).stream()
                        .noneMatch(word -> singular(word).equals(subject))) {
            criteria.add(subject);
        }
        parts.stream()
                .skip(1)
                .flatMap(rest -> Stream.of(rest.replaceFirst(" order by .*", "").split(" and ")))
                .forEach(criterion -> criteria.add(criterion.strip()));
        criteria.remove("");
        return new Lookup(
                tells ? Lookup.Result.PRESENCE : counts ? Lookup.Result.COUNT : Lookup.Result.OBJECTS,
                List.copyOf(criteria),
                parts.size() > 1 || counts || Iterable.class.isAssignableFrom(type));
    }

    private static String singular(String word) {
        return word.replaceFirst("ies$", "y").replaceFirst("s$", "");
    }

    /** Whether a call writes to a log for people to read. An {@code AuditLog} that is appended to is no such log. */
    public static boolean isLogging(Class<?> type, Method method) {
        return type.getSimpleName().matches(".*Log(ger)?") && startsWith(method, Cue.LOGS);
    }

    /** Whether a method probably leaves its receiver otherwise than it found it. */
    public static boolean mayChangeReceiver(Method method) {
        return isPlainlyCommand(method)
                || method.getName().startsWith("getAnd")
                || (startsWith(method, Cue.MOVES) && !isNoun(method));
    }

    /** Whether a method probably puts its arguments into its receiver. */
    public static boolean fills(Method method) {
        return startsWith(method, Cue.FILLS);
    }

    /** Whether null is one of a method's everyday results, as it is of {@code find} and not of {@code get}. */
    public static boolean mayFindNothing(Method method) {
        return startsWith(method, Cue.DETECTS);
    }

    /** Whether a method that returns the type that it takes probably returns that very value. */
    public static boolean stores(Method method) {
        return startsWith(method, Cue.STORES);
    }

    /** Whether a command sets one property, or the value under its first argument, and leaves the others as they are. */
    public static boolean isSetting(Method method) {
        return method.getParameterCount() > 0
                && SETTING.matcher(method.getName()).matches();
    }

    /** Null if a command is not one that a store has in several forms. */
    public static @Nullable StoreCommand storeCommand(String name) {
        return OF_STORE.matcher(name).matches()
                ? new StoreCommand(
                        words(name).get(0), name.contains("All"), name.endsWith("ById"), name.endsWith("Flush"))
                : null;
    }

    /** Whether a method that takes a callback probably runs it, as an executor or a transaction template does. */
    public static boolean runsCallback(Method method) {
        return startsWith(method, Cue.RUNS);
    }

    /** The formats that some names speak of. {@code parseDate} does of dates, and {@code update} does not. */
    public static List<TextFormat> formatsIn(String names) {
        List<String> words = words(names);
        return Stream.of(TextFormat.values())
                .filter(format -> words.stream().anyMatch(word -> word.matches("(" + format.stems + ").*")))
                .toList();
    }

    /** Whether a field, a getter or a setter is of what identifies an object: {@code id}, {@code getOwnerId}. */
    public static boolean isOfIdentifier(String name) {
        List<String> words = words(name);
        return Set.of("id", "uuid", "key").contains(words.get(words.size() - 1));
    }

    /** Whether a type only collects the parts of another. */
    public static boolean isBuilder(Class<?> type) {
        try {
            return type.getName().endsWith("Builder")
                    || Stream.of(type.getMethods())
                            .anyMatch(method -> method.getName().equals("build") && !Members.isStatic(method));
        } catch (LinkageError needsAbsentClass) {
            return false;
        }
    }

    /** The name that an interface's plain implementation may have. */
    public static String implementation(Class<?> type) {
        return type.getName() + "Impl";
    }

    /** Whether a nested class's name tells what it does for its outer class, and nothing without that. */
    public static boolean namesOnlyARole(String simpleName) {
        return simpleName.equals("Builder") || simpleName.equals("Factory");
    }

    /** Whether a method sets the property that one of its class's fields holds. */
    public static boolean isSetter(Method method) {
        return method.getParameterCount() == 1
                && fields(method.getDeclaringClass())
                        .anyMatch(field -> method.getName().equalsIgnoreCase("set" + field.getName()));
    }

    /** Whether a field's class has a method that is named as its getter. */
    public static boolean hasGetter(Field field) {
        Predicate<String> named = Pattern.compile("(?i)(get|is)?" + Pattern.quote(field.getName()))
                .asMatchPredicate();
        return Stream.of(field.getDeclaringClass().getDeclaredMethods())
                .anyMatch(method -> method.getParameterCount() == 0
                        && !Modifier.isPrivate(method.getModifiers())
                        && named.test(method.getName()));
    }

    /** Whether a dependency-injection container fills a field or calls a setter. */
    public static boolean isInjected(AnnotatedElement member) {
        return Mark.INJECTED.isOn(member);
    }

    /** Whether a container calls a method once it has filled a bean. */
    public static boolean startsBean(Method method) {
        return method.getParameterCount() == 0
                && startsBean(
                        method.getName(),
                        Stream.of(method.getAnnotations())
                                .map(annotation -> annotation.annotationType().getName()));
    }

    /** The same for a method without parameters, by its name and those of its annotations. */
    public static boolean startsBean(String name, Stream<String> annotationNames) {
        return name.equals("afterPropertiesSet")
                || annotationNames.map(NameGuesses::simpleName).anyMatch(Mark.STARTS::is);
    }

    private static String simpleName(String annotationName) {
        return annotationName.replaceFirst(".*[@.$]", "");
    }

    /** Whether an annotation, on a class or its constructor, has a container make the class. */
    public static boolean marksBean(String annotationName) {
        String simple = simpleName(annotationName);
        return Mark.BEAN.is(simple) || Mark.INJECTED.is(simple);
    }

    /** Whether an annotation on a parameter may let a container pass null. */
    public static boolean marksOptional(String annotationName) {
        return Mark.OPTIONAL.is(simpleName(annotationName));
    }

    /** Whether a class or a field is marked for a binder or an ORM to fill. */
    public static boolean isBound(AnnotatedElement element) {
        return Mark.BOUND.isOn(element);
    }

    /** Whether an ORM takes a field for its object's id, whatever its name. */
    public static boolean isMarkedAsId(Field field) {
        return Mark.ID.isOn(field);
    }

    public static boolean isKeptFromBinders(Field field) {
        return Mark.UNBOUND.isOn(field);
    }

    /** Whether validation refuses an object whose field is not set. */
    public static boolean isRequired(Field field) {
        return Mark.REQUIRED.isOn(field);
    }

    /**
     * Whether a method shows a part of an object of some type. One that gives another of the same kind, such as
     * {@code negate}, shows nothing new and may change this one, unless it is named after a field.
     */
    public static boolean isGetter(Method method, Class<?> type) {
        Class<?> result = method.getReturnType();
        if (method.getParameterCount() > 0
                || result == void.class
                || Members.isOfObject(method)
                || method.getName().equals("clone")) {
            return false;
        }
        boolean ownKind = result != Object.class && result.isAssignableFrom(type);
        boolean ofField = fields(method.getDeclaringClass())
                .anyMatch(field -> field.getName().equals(method.getName())
                        && !Members.isStatic(field)
                        && (ownKind || Modifier.isFinal(field.getModifiers())));
        return ofField
                || (!mayChangeReceiver(method) && (!ownKind || method.getName().startsWith("get")));
    }

    private static Stream<Field> fields(Class<?> type) {
        try {
            return Stream.of(type.getDeclaredFields());
        } catch (LinkageError needsAbsentClass) {
            return Stream.empty();
        }
    }

    /** Whether a member of an exception gives its message or its stack trace, in some form. */
    public static boolean isMessage(Member member) {
        String name = member.getName();
        return name.matches(".*([mM]essages?|[sS]tackTrace.*)")
                || (member.getDeclaringClass().getName().startsWith("java")
                        && name.matches("getReason|getDescription"));
    }
}
