package dev.gainsay.benchmarks;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Classic bugs of concurrency, each with its correction. */
enum Race {
    LOST_UPDATE {
        @Override
        void run(Threads threads, boolean fixed) {
            AtomicInteger count = new AtomicInteger();
            Task increment = fixed ? count::incrementAndGet : () -> count.set(count.get() + 1);
            threads.inParallel(increment, increment);
            require(count.get() == 2);
        }
    },
    CHECK_THEN_ACT {
        @Override
        void run(Threads threads, boolean fixed) {
            Map<String, Integer> cache = new ConcurrentHashMap<>();
            AtomicInteger loads = new AtomicInteger();
            Task load = () -> {
                if (fixed) {
                    cache.computeIfAbsent("key", key -> loads.incrementAndGet());
                } else if (!cache.containsKey("key")) {
                    cache.put("key", loads.incrementAndGet());
                }
            };
            threads.inParallel(load, load);
            require(loads.get() == 1);
        }
    },
    LOCK_ORDER {
        @Override
        void run(Threads threads, boolean fixed) {
            Account a = new Account(1);
            Account b = new Account(2);
            threads.inParallel(() -> a.pay(b, fixed), () -> b.pay(a, fixed));
            require(a.balance == 0 && b.balance == 0);
        }
    },
    LOST_WAKE_UP {
        @Override
        void run(Threads threads, boolean fixed) {
            Gate gate = new Gate();
            threads.inParallel(() -> gate.await(fixed), gate::open);
        }
    },
    ABA {
        @Override
        void run(Threads threads, boolean fixed) {
            Stack stack = new Stack();
            List.of(3, 2, 1).forEach(value -> stack.push(new Node(value)));
            int[] taken = new int[2];
            threads.inParallel(() -> taken[0] = stack.pop().value, () -> {
                Node first = stack.pop();
                taken[1] = stack.pop().value;
                stack.push(fixed ? new Node(first.value) : first);
            });
            require(taken[0] + taken[1] + stack.sum() == 6);
        }
    },
    SHARED_ARRAY_LIST {
        @Override
        void run(Threads threads, boolean fixed) {
            List<Integer> list = fixed ? Collections.synchronizedList(new ArrayList<>()) : new ArrayList<>();
            threads.inParallel(() -> list.add(1), () -> list.add(2));
            require(list.contains(1) && list.contains(2));
        }
    },
    /** Of depth 3: it is opened before the check, which is before it is closed, which is before the use. */
    USE_AFTER_CLOSE {
        @Override
        void run(Threads threads, boolean fixed) {
            AtomicReference<String> connection = new AtomicReference<>();
            threads.inParallel(
                    () -> {
                        connection.set("open");
                        connection.set(null);
                    },
                    () -> {
                        String seen = connection.get();
                        if (seen != null) {
                            require((fixed ? seen : connection.get()) != null);
                        }
                    });
        }
    },
    EARLY_PUBLICATION {
        @Override
        void run(Threads threads, boolean fixed) {
            Lazy lazy = new Lazy();
            Task use = () -> require(lazy.get(fixed)[0] == 42);
            threads.inParallel(use, use);
        }
    },
    WAIT_WITHOUT_LOOP {
        @Override
        void run(Threads threads, boolean fixed) {
            Permits permits = new Permits();
            Task take = () -> permits.take(fixed);
            threads.inParallel(take, take, () -> {
                permits.give();
                permits.give();
            });
        }
    },
    TWO_SYNCHRONIZED_CALLS {
        @Override
        @SuppressWarnings("JdkObsolete")
        void run(Threads threads, boolean fixed) {
            Vector<Integer> jobs = new Vector<>(List.of(1));
            Task take = () -> {
                synchronized (fixed ? jobs : new Object()) {
                    if (!jobs.isEmpty()) {
                        jobs.remove(0);
                    }
                }
            };
            threads.inParallel(take, take);
        }
    },
    /** Peterson's lock, which gives way before it says that it wants to enter. */
    SPIN_LOCK {
        @Override
        void run(Threads threads, boolean fixed) {
            Peterson lock = new Peterson();
            threads.inParallel(() -> lock.enter(0, fixed), () -> lock.enter(1, fixed));
        }
    };

    /** A tool's way to run tasks at once. */
    interface Threads {
        void inParallel(Task... tasks);
    }

    abstract void run(Threads threads, boolean fixed);

    Check property(boolean fixed) {
        return Gainsay.property(trial -> run(trial::inParallel, fixed));
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new AssertionError("The race was lost.");
        }
    }

    private static final class Account {
        final int id;
        int balance;

        Account(int id) {
            this.id = id;
        }

        void pay(Account other, boolean inOrder) {
            boolean swap = inOrder && other.id < id;
            synchronized (swap ? other : this) {
                synchronized (swap ? this : other) {
                    balance--;
                    other.balance++;
                }
            }
        }
    }

    private static final class Gate {
        private volatile boolean open;

        synchronized void open() {
            open = true;
            notifyAll();
        }

        void await(boolean looksAgain) throws InterruptedException {
            while (!open) {
                synchronized (this) {
                    if (!looksAgain || !open) {
                        wait();
                    }
                }
            }
        }
    }

    private static final class Node {
        final int value;
        volatile @Nullable Node next;

        Node(int value) {
            this.value = value;
        }
    }

    /** Treiber's stack, which is sound only if no node is pushed twice. */
    private static final class Stack {
        private final AtomicReference<@Nullable Node> top = new AtomicReference<>();

        void push(Node node) {
            do {
                node.next = top.get();
            } while (!top.compareAndSet(node.next, node));
        }

        Node pop() {
            while (true) {
                Node node = top.get();
                if (node != null && top.compareAndSet(node, node.next)) {
                    return node;
                }
            }
        }

        int sum() {
            int sum = 0;
            for (Node node = top.get(); node != null; node = node.next) {
                sum += node.value;
            }
            return sum;
        }
    }

    private static final class Lazy {
        private volatile int @Nullable [] table;

        int[] get(boolean fillsFirst) {
            int[] known = table;
            if (known == null) {
                synchronized (this) {
                    known = table;
                    if (known == null) {
                        known = new int[1];
                        table = fillsFirst ? null : known;
                        known[0] = 42;
                        table = known;
                    }
                }
            }
            return known;
        }
    }

    private static final class Permits {
        private int free;

        synchronized void give() {
            free++;
            notifyAll();
        }

        synchronized void take(boolean loops) throws InterruptedException {
            for (boolean waited = false; free == 0 && (loops || !waited); waited = true) {
                wait();
            }
            require(--free >= 0);
        }
    }

    private static final class Peterson {
        private final AtomicInteger[] wants = {new AtomicInteger(), new AtomicInteger()};
        private final AtomicInteger inside = new AtomicInteger();
        private volatile int turn;

        void enter(int me, boolean wantsFirst) {
            if (wantsFirst) {
                wants[me].set(1);
            }
            turn = 1 - me;
            wants[me].set(1);
            while (wants[1 - me].get() == 1 && turn != me) {
                // Spins, with no hint that it does.
            }
            require(inside.incrementAndGet() == 1);
            inside.decrementAndGet();
            wants[me].set(0);
        }
    }
}
