package dev.gainsay.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.TypeOf;
import dev.gainsay.constraint.Between;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class JdkObjectsTest {
    private static <T> String smallest(Gen<T> gen, Predicate<T> fails) {
        return Laws.valid(gen, fails.negate()).seed(1).run().failures().get(0).toString();
    }

    @Test
    void urisAreOfEverySortAndNameOnlyReservedHosts() {
        assertThat(Gens.of(URI.class).samples(300, 1))
                .anyMatch(URI::isOpaque)
                .anyMatch(uri -> !uri.isAbsolute())
                .anyMatch(uri -> uri.getPort() > 0 && uri.getQuery() != null)
                .allMatch(uri -> uri.getAuthority() == null
                        || uri.getHost().matches(".*\\.(test|example|invalid)|192\\.0\\.2\\..|\\[2001:db8::.]"));
        assertThat(smallest(Gens.of(URI.class), uri -> uri.getHost() != null))
                .startsWith("value = URI.create(\"http://a.test\")");
    }

    @Test
    void anAddressComesWithItsName() {
        assertThat(Gens.of(InetAddress.class).samples(100, 1))
                .allMatch(address -> address.toString().matches("[a-z0-9.]+/.+"))
                .extracting(address -> address.getAddress().length)
                .containsOnly(4, 16);
        assertThat(smallest(Gens.of(InetAddress.class), address -> address.getAddress()[3] != 0))
                .startsWith("value = InetAddress.getByAddress(\"a.test\", new byte[] {0, 0, 0, 1})");
    }

    @Test
    void sqlTimesTakeBounds() {
        assertThat(Gens.of(Timestamp.class).samples(100, 1)).anyMatch(time -> time.getNanos() > 0);
        assertThat(Gens.of(new TypeOf<@Between(min = "2020-06", max = "2020-07") Timestamp>() {})
                        .samples(50, 1))
                .allMatch(time -> time.toInstant().toString().matches("2020-0[67].*"));
    }

    @Test
    void exceptionsAreCheckedOrNotAndHaveCauses() {
        assertThat(Gens.of(Exception.class).samples(200, 1))
                .anyMatch(IOException.class::isInstance)
                .anyMatch(IllegalStateException.class::isInstance)
                .anyMatch(thrown -> thrown.getMessage() == null)
                .anyMatch(thrown -> thrown.getCause() != null);
        assertThat(smallest(Gens.of(SQLException.class), thrown -> thrown.getMessage() != null))
                .startsWith("value = new SQLException(\"\")");
    }
}
