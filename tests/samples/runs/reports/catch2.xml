<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="a.out" errors="1" failures="4" tests="13" time="0.000">
    <testcase classname="a.out.global" name="opens" time="0.000" status="run"/>
    <testcase classname="a.out.global" name="takes coupons" time="0.000" status="run"/>
    <testcase classname="a.out.global" name="takes coupons/one" time="0.000" status="run"/>
    <testcase classname="a.out.global" name="takes coupons/two" time="0.000" status="run">
      <failure message="false" type="REQUIRE">
FAILED:
  REQUIRE( false )
at cart_test.cpp:11
      </failure>
    </testcase>
    <testcase classname="a.out.global" name="takes coupons/vouchers too" time="0.000" status="run"/>
    <testcase classname="a.out.global" name="Scenario: a buyer pays/Given: a card" time="0.000" status="run">
      <failure message="false" type="CHECK">
FAILED:
  CHECK( false )
at cart_test.cpp:19
      </failure>
    </testcase>
    <testcase classname="a.out.global" name="throws" time="0.000" status="run">
      <error type="TEST_CASE">
FAILED:
Unknown exception
at cart_test.cpp:23
      </error>
    </testcase>
    <testcase classname="a.out.global" name="is small - char" time="0.000" status="run"/>
    <testcase classname="a.out.global" name="is small - int" time="0.000" status="run">
      <failure message="sizeof(TestType) == 1" type="REQUIRE">
FAILED:
  REQUIRE( sizeof(TestType) == 1 )
with expansion:
  4 == 1
at cart_test.cpp:26
      </failure>
    </testcase>
    <testcase classname="a.out.Till" name="rings" time="0.000" status="run">
      <failure message="false" type="REQUIRE">
FAILED:
  REQUIRE( false )
at cart_test.cpp:30
      </failure>
    </testcase>
    <testcase classname="a.out.Till" name="locks" time="0.000" status="run"/>
    <system-out/>
    <system-err/>
  </testsuite>
</testsuites>
