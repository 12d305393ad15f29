package com.example.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gens;
import dev.gainsay.Trial;
import dev.gainsay.junit.Property;
import dev.gainsay.state.Results;
import dev.gainsay.state.StateMachine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The snippets of docs/state.md. */
class StateTest {
    @Property(tries = 200)
    void aBuilderIsLikeAList(Trial trial) throws Throwable {
        StateMachine.of(() -> new StringBuilder(), () -> new ArrayList<Character>())
                .action("append", Gens.chars('a', 'z'), (text, letter) -> text.append(letter), List::add)
                .command("charAt", list -> Gens.ints(0, list.size() - 1), StringBuilder::charAt, List::get)
                .when(list -> !list.isEmpty())
                .labelStates(list -> list.isEmpty() ? "empty" : "some")
                .maxSteps(20)
                .run(trial);
    }

    static final class Cloakroom {
        private final Map<String, String> coats = new HashMap<>();

        String leave(String coat) {
            String ticket = "T" + coats.size();
            coats.put(ticket, coat);
            return ticket;
        }

        String fetch(String ticket) {
            return coats.remove(ticket);
        }
    }

    @Test
    void aTicketIsHandedOutTwice() {
        Results<Object> tickets = new Results<>("ticket");
        var machine = StateMachine.of(Cloakroom::new, () -> new ArrayList<String>())
                .command("leave", Gens.strings(), Cloakroom::leave, (coats, coat) -> {
                    coats.add(coat);
                    return coats.size() - 1;
                })
                .into(tickets)
                .command(
                        "fetch",
                        tickets.any(),
                        (room, ticket) -> room.fetch((String) ticket),
                        (coats, index) -> coats.set((int) index, null));

        assertThat(machine.property().seed(1).run().counterexample())
                .containsExactly(
                        "var ticket1 = cloakroom.leave(\"\");",
                        "cloakroom.fetch(ticket1);",
                        "var ticket2 = cloakroom.leave(\"\");",
                        "cloakroom.fetch(ticket1);");
    }
}
