package dev.gainsay.junit.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.mockito.ArgumentCaptor;
import org.mockito.Captor;
import org.mockito.InjectMocks;
import org.mockito.Mock;
import org.mockito.MockedStatic;
import org.mockito.Spy;
import org.mockito.junit.jupiter.MockitoExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Scope;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

/** Each try is a test of its own, to its class and to extensions. */
class FreshInstancesTest {
    static class Shop {
        final List<Integer> receipts = new ArrayList<>();

        void order(int cents) {
            if (cents < 70) {
                receipts.add(cents);
            }
        }
    }

    static class Ordering {
        final Shop shop = new Shop();
        int rings;
        final Runnable bell = () -> rings++;

        @Property(seed = 1)
        void everyOrderGetsAReceipt(@ForAll int cents) {
            shop.order(cents);
            assertThat(shop.receipts).isNotEmpty();
        }

        @Nested
        class Inside {
            final String name;

            Inside(TestInfo info) {
                name = info.getDisplayName();
            }

            @Property(tries = 20)
            void theOuterInstanceIsNewToo(@ForAll int n) {
                bell.run();
                assertThat(rings).as(name).isOne();
            }
        }
    }

    @Test
    void noTryPassesOnWhatAnEarlierOneLeft() {
        Launched run = Launched.run(Ordering.class);
        assertThat(run.thrown("everyOrderGetsAReceipt")).hasMessageContaining("cents = 70");
        assertThat(run.results().get("theOuterInstanceIsNewToo").getThrowable()).isEmpty();
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class Sharing {
        static final List<String> SEEN = new ArrayList<>();
        int outer;

        @Nested
        class Inside {
            int inner;

            @Property(tries = 3)
            void counts(@ForAll int n) {
                SEEN.add(++outer + "/" + ++inner);
            }
        }
    }

    @Test
    void aClassThatAsksForOneInstanceKeepsIt() {
        Launched.run(Sharing.class).passed(1);
        assertThat(Sharing.SEEN).containsExactly("1/1", "2/1", "3/1");
    }

    static class Server implements BeforeEachCallback {
        boolean started;

        @Override
        public void beforeEach(ExtensionContext context) {
            started = true;
            ((Served) context.getRequiredTestInstance()).address = "here";
        }
    }

    static class Client implements AutoCloseable {
        static final AtomicInteger OPEN = new AtomicInteger();
        final Server server;

        Client(Server server) {
            this.server = server;
            OPEN.incrementAndGet();
        }

        @Override
        public void close() {
            OPEN.decrementAndGet();
        }
    }

    static class Served {
        @RegisterExtension
        final Server server = new Server();

        @AutoClose
        final Client client = new Client(server);

        String address;

        @Property(tries = 20)
        void finds(@ForAll int n) {
            assertThat(client.server.started && server.started).isTrue();
            assertThat(address).isEqualTo("here");
        }
    }

    @Test
    void whatAnExtensionPreparedIsHandedOnAndTheRestIsClosed() {
        Launched.run(Served.class).passed(1);
        assertThat(Client.OPEN).hasValue(0);
    }

    interface Bank {
        boolean pay(int cents);
    }

    static class Till {
        final Bank bank;
        int taken;

        Till(Bank bank) {
            this.bank = bank;
        }

        void take(int cents) {
            taken += cents != 0 && bank.pay(cents) ? 1 : 0;
        }

        static int opens() {
            return 9;
        }
    }

    @ExtendWith(MockitoExtension.class)
    @SuppressWarnings("DirectInvocationOnMock")
    static class Mocking {
        @Mock
        Bank bank;

        @InjectMocks
        Till till;

        @Spy
        Shop shop = new Shop();

        @Captor
        ArgumentCaptor<Integer> paid;

        static Gen<Integer> amounts() {
            return Gens.ints(0, 20);
        }

        @Property
        void takesOnce(@ForAll("amounts") long cents, @Mock MockedStatic<Till> statics) {
            statics.when(Till::opens).thenReturn(7);
            when(bank.pay((int) cents)).thenReturn(true);
            till.take((int) cents);
            shop.order(1);
            assertThat(Till.opens()).isEqualTo(7);
            assertThat(shop.receipts).hasSize(1);
            if (cents > 0) {
                verify(bank).pay(paid.capture());
                assertThat(paid.getAllValues()).containsExactly((int) cents);
                assertThat(till.taken).isOne();
            }
        }
    }

    @Test
    void mockitoFillsEachTrysFieldsAndLetsAStubbingGoUnused() {
        Launched.run(Mocking.class).passed(1);
        assertThat(Till.opens()).isEqualTo(9);
    }

    static class Beans {
        @Bean
        @Scope("prototype")
        Shop shop() {
            return new Shop();
        }

        @Bean
        AtomicInteger visits() {
            return new AtomicInteger();
        }
    }

    @SpringJUnitConfig(Beans.class)
    static class Wired {
        static int tries;
        final List<Integer> own = new ArrayList<>();
        final AtomicInteger visits;

        @Autowired
        Shop shop;

        @MockitoBean
        IntConsumer printer;

        @Autowired
        Wired(AtomicInteger visits) {
            this.visits = visits;
        }

        @Property(tries = 10)
        void isInjected(@ForAll int n) {
            own.add(n);
            shop.order(1);
            own.forEach(printer::accept);
            verify(printer).accept(n);
            assertThat(List.of(own.size(), shop.receipts.size(), visits.incrementAndGet()))
                    .containsExactly(1, 1, ++tries);
        }
    }

    @Test
    void springInjectsEachTry() {
        Launched.run(Wired.class).passed(1);
    }

    static class Tracing implements InvocationInterceptor, BeforeTestExecutionCallback, AfterTestExecutionCallback {
        @Override
        public void beforeTestExecution(ExtensionContext context) {
            Traced.EVENTS.append(((Traced) context.getRequiredTestInstance()).mark);
        }

        @Override
        public void interceptTestMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
                throws Throwable {
            Traced.EVENTS.append(call.getArguments());
            invocation.proceed();
        }

        @Override
        public void afterTestExecution(ExtensionContext context) {
            Traced.EVENTS.append(context.getExecutionException().isPresent() ? "!" : ">");
        }
    }

    static class Traced {
        static final StringBuilder EVENTS = new StringBuilder();
        String mark;

        @BeforeEach
        void open() {
            EVENTS.append('(');
            mark = "<";
        }

        @Property
        @ExtendWith(Tracing.class)
        void isFalse(@ForAll boolean flag) {
            EVENTS.append('x');
            assertThat(flag).isFalse();
        }

        @AfterEach
        void close() {
            EVENTS.append(')');
        }
    }

    @Test
    void callbacksAndLaterInterceptorsRunInEachTryInJupitersOrder() {
        assertThat(Launched.run(Traced.class).thrown("isFalse")).hasMessageContaining("flag = true");
        assertThat(Traced.EVENTS.toString().replace("(<[false]x>)", "pass ").replace("(<[true]x!)", "fail "))
                .matches("pass (pass |fail )+");
    }

    static class Skipping implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
            invocation.skip();
        }
    }

    static class Skipped {
        @Property
        @ExtendWith(Skipping.class)
        void never(@ForAll boolean flag) {}
    }

    @Test
    void aTryThatAnInterceptorSkipsHasNotPassed() {
        assertThat(Launched.run(Skipped.class).thrown("never")).hasMessageContaining("an interceptor that skips");
    }
}
