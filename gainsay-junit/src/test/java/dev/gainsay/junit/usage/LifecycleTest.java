package dev.gainsay.junit.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;
import org.springframework.transaction.annotation.Transactional;

class LifecycleTest {
    static class Bracketed {
        static final StringBuilder EVENTS = new StringBuilder();

        @BeforeEach
        void open() {
            EVENTS.append('(');
        }

        @AfterEach
        void close(TestInfo info) {
            EVENTS.append(')');
        }

        @Nested
        class Inner {
            @BeforeEach
            void open(TestInfo info) {
                EVENTS.append('[');
            }

            @AfterEach
            void close() {
                EVENTS.append(']');
            }

            @Property
            void fails(@ForAll int n) {
                EVENTS.append('x');
                assertThat(n).isLessThan(50);
            }
        }
    }

    @Test
    void beforeAndAfterRunOnceAroundEveryTry() {
        assertThat(Launched.run(Bracketed.class).thrown("fails")).hasMessageContaining("n = 50");
        assertThat(Bracketed.EVENTS.toString()).matches("(\\(\\[x]\\)){10,}");
    }

    static class Skipped {
        @BeforeEach
        void needsADatabase() {
            Assumptions.assumeTrue(false);
        }

        @Property
        void never(@ForAll int n) {}
    }

    @Test
    void anAssumptionBeforeTheTrySkipsTheProperty() {
        assertThat(Launched.run(Skipped.class).results().get("never").getStatus())
                .isEqualTo(TestExecutionResult.Status.ABORTED);
    }

    static class Writing {
        @TempDir
        static Path shared;

        @TempDir
        Path field;

        @BeforeEach
        void prepare() throws IOException {
            Files.writeString(shared.resolve("kept"), "x", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            Files.createSymbolicLink(
                    Files.createDirectory(field.resolve("made")).resolve("link"), shared);
        }

        @Property(tries = 20)
        void startsEmpty(@ForAll int n, @TempDir Path parameter) throws IOException {
            Files.createFile(parameter.resolve("file"));
        }

        @AfterAll
        static void theSharedFolderWasLeftAlone() {
            assertThat(shared.resolve("kept")).hasSize(20);
        }
    }

    @Test
    void temporaryFoldersAreEmptyForEveryTry() {
        Launched.run(Writing.class).passed(1);
    }

    interface Ledger {
        void record(int amount);

        int fee(int amount);
    }

    @ExtendWith(MockitoExtension.class)
    @SuppressWarnings("DirectInvocationOnMock")
    static class Mocking {
        @Mock
        Ledger field;

        final Ledger stubbedOnce = when(mock(Ledger.class).fee(1)).thenReturn(9).getMock();

        @Property(tries = 50)
        void verifiesOneTry(@ForAll int amount, @Mock Ledger parameter) {
            assertThat(field.fee(0)).isZero();
            when(field.fee(0)).thenReturn(5);
            field.record(1);
            parameter.record(amount);
            assertThat(stubbedOnce.fee(1)).isEqualTo(9);
            verify(field).record(1);
            verify(parameter).record(amount);
            verify(stubbedOnce).fee(1);
            verifyNoMoreInteractions(parameter);
        }
    }

    @Test
    void mocksSeeOneTrysCalls() {
        Launched.run(Mocking.class).passed(1);
    }

    static class Database {
        static final DataSource SOURCE = new DriverManagerDataSource("jdbc:h2:mem:tries;DB_CLOSE_DELAY=-1");

        @Bean
        JdbcTemplate jdbc() {
            JdbcTemplate jdbc = new JdbcTemplate(SOURCE);
            jdbc.execute("create table amounts (amount int)");
            return jdbc;
        }

        @Bean
        DataSourceTransactionManager transactionManager() {
            return new DataSourceTransactionManager(SOURCE);
        }
    }

    @SpringJUnitConfig(Database.class)
    @Transactional
    static class Inserting {
        @Autowired
        JdbcTemplate jdbc;

        @BeforeEach
        void seed() {
            jdbc.update("insert into amounts values (0)");
        }

        @Property(tries = 30)
        void seesOnlyItsOwnRows(@ForAll int amount) {
            jdbc.update("insert into amounts values (?)", amount);
            assertThat(jdbc.queryForList("select amount from amounts", Integer.class))
                    .containsExactly(0, amount);
        }

        @Property(tries = 30, timeout = "1m")
        void onAThreadOfItsOwn(@ForAll int amount) {
            seesOnlyItsOwnRows(amount);
        }
    }

    @Test
    void springRollsBackAfterEveryTry() {
        Launched.run(Inserting.class).passed(2);
        assertThat(new JdbcTemplate(Database.SOURCE).queryForList("select * from amounts"))
                .isEmpty();
    }

    static class Tenant implements BeforeEachCallback {
        static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

        @Override
        public void beforeEach(ExtensionContext context) {
            CURRENT.set("acme");
        }
    }

    @ExtendWith(Tenant.class)
    static class Extended {
        @Property
        void seesTheTenant(@ForAll int n) {
            assertThat(Tenant.CURRENT.get()).isEqualTo("acme");
        }
    }

    @Test
    void anotherExtensionsThreadLocalsAreSeen() {
        Launched.run(Extended.class).passed(1);
    }
}
