#include <gtest/gtest.h>

// Verifies: PASSED-1
TEST(Cart, Opens) {}

/**
 * Verifies: FAILED-1
 */
TEST(Cart, Adds) { EXPECT_EQ(1, 2); }

// Verifies: FAILED-2
TEST(Till, Opens) { throw 1; }

// Verifies: SKIPPED-1
TEST(Cart, DISABLED_Rings) {}

// Verifies: SKIPPED-2
TEST(Cart, Skips) { GTEST_SKIP(); }

class Sizes : public testing::TestWithParam<int> {};
// Verifies: FAILED-3
TEST_P(Sizes, Fit) { EXPECT_LT(GetParam(), 2); }
// Verifies: PASSED-2
TEST_P(Sizes, ArePositive) { EXPECT_GT(GetParam(), 0); }
INSTANTIATE_TEST_SUITE_P(Small, Sizes, testing::Values(1, 2));

template <class T> class Stack : public testing::Test {};
using Kinds = testing::Types<char, int>;
TYPED_TEST_SUITE(Stack, Kinds);
// Verifies: FAILED-4
TYPED_TEST(Stack, IsSmall) { EXPECT_EQ(sizeof(TypeParam), 1u); }

class Pool : public testing::Test {
  void TearDown() override { ADD_FAILURE(); }
};
// Verifies: FAILED-5
TEST_F(Pool, Frees) {}

class Disk : public testing::Test {
  void SetUp() override { FAIL(); }
};
// Verifies: FAILED-6
TEST_F(Disk, Saves) {}
