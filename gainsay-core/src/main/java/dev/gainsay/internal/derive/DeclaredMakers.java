package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.List;
import java.util.stream.Stream;

/** The makers that a type itself declares: an enum's constants, a record's constructor, a sealed type's cases. */
public final class DeclaredMakers implements Catalog {
    @Override
    public List<Member> makers(Class<?> type) {
        if (type.isEnum()) {
            return Stream.of(type.getDeclaredFields())
                    .filter(Field::isEnumConstant)
                    .map(Member.class::cast)
                    .toList();
        } else if (type.isRecord()) {
            return List.of(Members.canonicalConstructor(type));
        } else if (type.isSealed()) {
            return Stream.of(type.getPermittedSubclasses())
                    .flatMap(permitted -> makers(permitted).stream())
                    .toList();
        }
        return List.of();
    }
}
