#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

// Verifies: PASSED-1
TEST_CASE("opens") { REQUIRE(true); }

// Verifies: FAILED-1
TEST_CASE("takes coupons", "[cart]") {
  REQUIRE(true);
  SECTION("one") { REQUIRE(true); }
  SECTION("two") { REQUIRE(false); }
}

// Verifies: PASSED-2
TEST_CASE("takes coupons/vouchers too") { REQUIRE(true); }

// Verifies: FAILED-2
SCENARIO("a buyer pays") {
  GIVEN("a card") { CHECK(false); }
}

// Verifies: FAILED-3
TEST_CASE("throws") { throw 1; }

// Verifies: FAILED-4
TEMPLATE_TEST_CASE("is small", "", char, int) { REQUIRE(sizeof(TestType) == 1); }

struct Till {};
// Verifies: FAILED-5
TEST_CASE_METHOD(Till, "rings") { REQUIRE(false); }
// Verifies: PASSED-3
TEST_CASE_METHOD(Till, "locks") { REQUIRE(true); }

// Verifies: MISSING-1
TEST_CASE("is hidden", "[.]") { REQUIRE(true); }
