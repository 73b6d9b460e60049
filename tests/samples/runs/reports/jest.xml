<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="9" failures="2" errors="0" time="1.911">
  <testsuite name="undefined" errors="0" failures="2" skipped="1" timestamp="2026-12-25T12:22:47" time="0.851" tests="8">
    <testcase classname=" adds up" name=" adds up" time="0.009">
    </testcase>
    <testcase classname="a basket adds up" name="a basket adds up" time="0.022">
      <failure>assert.equal(received, expected)

Expected value to be equal to:
  4
Received:
  3
    at Object.&lt;anonymous&gt; (/project/shop/total.test.cjs:10:30)
    at Promise.finally.completed (/project/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/project/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/project/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/project/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/project/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/project/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/project/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/project/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/project/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/project/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/project/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/project/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/project/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/project/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="a basket when empty costs &lt;nothing&gt; &amp; isn&apos;t &quot;free&quot;" name="a basket when empty costs &lt;nothing&gt; &amp; isn&apos;t &quot;free&quot;" time="0.006">
    </testcase>
    <testcase classname="a basket needs a till" name="a basket needs a till" time="0">
      <skipped/>
    </testcase>
    <testcase classname="a basket holds 1 things" name="a basket holds 1 things" time="0.001">
    </testcase>
    <testcase classname="a basket holds 2 things" name="a basket holds 2 things" time="0.002">
    </testcase>
    <testcase classname="a basket 1 is in stock" name="a basket 1 is in stock" time="0.001">
    </testcase>
    <testcase classname="a basket 0 is in stock" name="a basket 0 is in stock" time="0.065">
      <failure>assert(received)

Expected value to be equal to:
  true
Received:
  0

Difference:

  Comparing two different types of values. Expected boolean but received number.
    at Object.&lt;anonymous&gt; (/project/shop/total.test.cjs:27:45)
    at Promise.finally.completed (/project/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/project/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/project/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/project/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/project/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/project/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/project/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/project/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/project/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/project/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/project/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/project/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/project/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/project/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
  <testsuite name="an account" errors="0" failures="0" skipped="0" timestamp="2026-12-25T12:22:48" time="0.267" tests="1">
    <testcase classname="an account adds up" name="an account adds up" time="0.002">
    </testcase>
  </testsuite>
</testsuites>