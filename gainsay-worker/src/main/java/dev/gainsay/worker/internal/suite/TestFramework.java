package dev.gainsay.worker.internal.suite;

import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import java.util.List;

/** JUnit as Gainsay's own class loader sees it. The one implementation is loaded beside the project's JUnit. */
public interface TestFramework {
    /** Each test method of a class and of its nested classes that matches a tag expression, unless that is empty. */
    List<TestCase> list(Class<?> type, String tags);

    TestOutcome run(TestCase test);
}
