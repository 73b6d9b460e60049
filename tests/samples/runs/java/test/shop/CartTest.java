package shop;

import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CartTest {
    // Verifies: PASSED-1
    @Test void opens() {}

    /**
     * Verifies: FAILED-1
     */
    @Test void adds() { fail("wrong"); }

    // Verifies: FAILED-2
    @Test @DisplayName("Prices add up") void total() { throw new IllegalStateException(); }

    // Verifies: FAILED-3
    @ParameterizedTest @ValueSource(strings = {"a.txt", "docs/a (1).txt"})
    void reads(String path) { assertEquals("a.txt", path); }

    // Verifies: PASSED-2
    @RepeatedTest(2) void repeats() {}

    // Verifies: FAILED-4
    @TestFactory Stream<DynamicTest> rates() {
        return Stream.of(DynamicTest.dynamicTest("zero", () -> fail("wrong")));
    }

    // Verifies: SKIPPED-1
    @Test @Disabled void rings() {}

    // Verifies: SKIPPED-2
    @Test void assumes() { Assumptions.assumeTrue(false); }

    @Nested class WhenEmpty {
        // Verifies: FAILED-5
        @Test void opens() { fail("wrong"); }
    }
}

class PoolTest {
    @AfterAll static void noLeaks() { fail("1 leak"); }

    // Verifies: FAILED-6
    @Test void lends() {}
}

class TillTest {
    @BeforeAll static void connect() { fail("no till"); }

    // Verifies: FAILED-7
    @Test void opens() {}
}

abstract class Stores {
    abstract int size();

    // Verifies: FAILED-8
    @Test void startsEmpty() { assertEquals(0, size()); }

    // Verifies: PASSED-3
    @Test void isSmall() { assertTrue(size() < 2); }
}

class MemoryTest extends Stores { int size() { return 0; } }

class DiskTest extends Stores { int size() { return 1; } }
