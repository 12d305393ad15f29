package dev.gainsay.internal.catalog;

import static java.lang.annotation.RetentionPolicy.RUNTIME;

import dev.gainsay.constraint.Chars;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.Size;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotNull;
import java.lang.annotation.Retention;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Classes that the editions derive differently. Stored tapes are read against them, so they must not change. */
final class Models {
    static final List<Class<?>> ALL = List.of(
            Letter.class,
            Fluent.class,
            Basket.class,
            Account.class,
            Link.class,
            Coded.class,
            Interval.class,
            Boxed.class);

    private Models() {}

    static final class Letter {
        String address;

        @Size(max = 2)
        final List<Byte> stamps = new ArrayList<>();

        private Letter() {}

        static final class Builder {
            private final Letter letter = new Letter();

            Builder address(String address) {
                letter.address = address;
                return this;
            }

            Builder stamp(Byte stamp) {
                letter.stamps.add(stamp);
                return this;
            }

            Builder stamps(Collection<? extends Byte> stamps) {
                letter.stamps.addAll(stamps);
                return this;
            }

            Letter build() {
                return letter;
            }
        }
    }

    static final class Fluent {
        Byte age;
        Short height;

        Fluent age(Byte age) {
            this.age = age;
            return this;
        }

        void setHeight(Short height) {
            this.height = height;
        }
    }

    static final class Basket {
        @Size(min = 1, max = 3)
        final List<Byte> entries = new ArrayList<>();

        void addEntry(byte entry) {
            entries.add(entry);
        }
    }

    static final class Account {
        final byte id;
        Boolean open;

        Account(byte id) {
            this.id = id;
        }

        void setOpen(Boolean open) {
            this.open = open;
        }
    }

    static final class Link {
        @NotNull
        public URI target;

        public Object visits;
    }

    @Retention(RUNTIME)
    @Chars("x-z")
    @Size(min = 2, max = 3)
    @interface Code {}

    record Coded(
            @Code String code,
            @Email(regexp = ".*") String mail,
            @Email(regexp = "a.*") String other) {}

    record Interval(
            @InRange(min = 0, max = 9) int from,
            @InRange(min = 0, max = 9) int to) {
        @AssertTrue
        boolean isInOrder() {
            return from < to;
        }
    }

    static final class Boxed {
        Boxed(byte size) {}

        Boxed(IllegalStateException cause) {}
    }
}
