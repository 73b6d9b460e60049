<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="/project/tests" tests="8" assertions="6" errors="1" warnings="0" failures="3" skipped="1" time="0.010465">
    <testsuite name="Shop\CartTest" file="/project/tests/CartTest.php" tests="6" assertions="4" errors="1" warnings="0" failures="2" skipped="1" time="0.010441">
      <testcase name="testOpens" class="Shop\CartTest" classname="Shop.CartTest" file="/project/tests/CartTest.php" line="17" assertions="1" time="0.002786"/>
      <testcase name="adds" class="Shop\CartTest" classname="Shop.CartTest" file="/project/tests/CartTest.php" line="23" assertions="0" time="0.000527">
        <error type="Exception">Shop\CartTest::adds
Exception: wrong

/project/tests/CartTest.php:23</error>
      </testcase>
      <testsuite name="Shop\CartTest::testFits" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0" time="0.000791">
        <testcase name="testFits with data set #0" class="Shop\CartTest" classname="Shop.CartTest" file="/project/tests/CartTest.php" line="29" assertions="1" time="0.000523"/>
        <testcase name="testFits with data set &quot;a/b&quot;" class="Shop\CartTest" classname="Shop.CartTest" file="/project/tests/CartTest.php" line="29" assertions="1" time="0.000268">
          <failure type="PHPUnit\Framework\ExpectationFailedException">Shop\CartTest::testFits with data set "a/b" (2)
Failed asserting that 2 is less than 2.

/project/tests/CartTest.php:29</failure>
        </testcase>
      </testsuite>
      <testcase name="testRings" class="Shop\CartTest" classname="Shop.CartTest" file="/project/tests/CartTest.php" line="34" assertions="0" time="0.006296">
        <skipped/>
      </testcase>
      <testcase name="testStartsEmpty" class="Shop\CartTest" classname="Shop.CartTest" file="/project/tests/CartTest.php" line="9" assertions="1" time="0.000041">
        <failure type="PHPUnit\Framework\AssertionFailedError">Shop\CartTest::testStartsEmpty
wrong

/project/tests/CartTest.php:9</failure>
      </testcase>
    </testsuite>
    <testsuite name="Shop\PoolTest" file="/project/tests/PoolTest.php" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0" time="0.000024">
      <testcase name="testOpens" class="Shop\PoolTest" classname="Shop.PoolTest" file="/project/tests/PoolTest.php" line="9" assertions="1" time="0.000024"/>
      <testcase name="tearDownAfterClass" class="Shop\PoolTest" classname="Shop.PoolTest" file="/project/tests/PoolTest.php" line="6" assertions="1" time="0.000000">
        <failure type="PHPUnit\Framework\SyntheticError">Shop\PoolTest::tearDownAfterClass
Exception in Shop\PoolTest::tearDownAfterClass
1 leak

/project/tests/PoolTest.php:6</failure>
      </testcase>
    </testsuite>
  </testsuite>
</testsuites>
