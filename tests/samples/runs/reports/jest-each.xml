<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="11" failures="3" errors="1" time="1.718">
  <testsuite name="undefined" errors="0" failures="3" skipped="0" time="0.829" tests="9">
    <testcase classname=" counts 1 things" name=" counts 1 things" time="0.007">
    </testcase>
    <testcase classname=" counts 0 things" name=" counts 0 things" time="0.002">
      <failure>Error: expect(received).toBeTruthy()

Received: 0
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" greets a" name=" greets a" time="0.001">
    </testcase>
    <testcase classname=" greets b" name=" greets b" time="0">
    </testcase>
    <testcase classname="on disk reads" name="on disk reads" time="0.005">
    </testcase>
    <testcase classname="on disk writes" name="on disk writes" time="0">
    </testcase>
    <testcase classname="on memory reads" name="on memory reads" time="0.003">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: &quot;disk&quot;
Received: &quot;memory&quot;
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
    <testcase classname="on memory writes" name="on memory writes" time="0.001">
    </testcase>
    <testcase classname=" refunds" name=" refunds" time="0">
    </testcase>
    <testcase classname=" ends in time" name=" ends in time" time="0.013">
      <failure>Error: thrown: &quot;Exceeded timeout of 5 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;

[cause]: Error: thrown: &quot;Exceeded timeout of 5 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
  </testsuite>
  <testsuite name="a pool" errors="0" failures="0" skipped="0" time="0.375" tests="2">
    <testcase classname="a pool lends" name="a pool lends" time="0.002">
    </testcase>
    <testcase classname="a store saves" name="a store saves" time="0.006">
    </testcase>
    <testcase classname=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." name=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." time="0">
      <failure>{&quot;message&quot;:&quot;&quot;,&quot;stack&quot;:&quot;Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 0\nReceived: 1\n    at Object.toBe (/project/after.test.js:7:28)\n    at Promise.finally.completed (/lib/jestAdapterInit.js:1834:28)\n    at new Promise (&lt;anonymous&gt;)\n    at callAsyncCircusFn (/lib/jestAdapterInit.js:1774:10)\n    at _callCircusHook (/lib/jestAdapterInit.js:1136:40)\n    at _runTestsForDescribeBlockOnce (/lib/jestAdapterInit.js:1039:7)\n    at _runTestsForDescribeBlock (/lib/jestAdapterInit.js:824:5)\n    at _runTestsForDescribeBlockOnce (/lib/jestAdapterInit.js:1003:11)\n    at _runTestsForDescribeBlock (/lib/jestAdapterInit.js:824:5)\n    at run (/lib/jestAdapterInit.js:789:3)\n    at runAndTransformResultsToJestFormat (/lib/jestAdapterInit.js:2300:21)\n    at jestAdapter (/lib/runner.js:111:19)\n    at runTestInternal (/lib/index.js:247:16)\n    at runTest (/lib/index.js:315:7)&quot;}</failure>
    </testcase>
  </testsuite>
  <testsuite name="unloadable.test.js" errors="1" failures="0" skipped="0" time="0" tests="0">
    <testcase classname="Test suite failed to run" name="unloadable.test.js" time="0">
      <error>  ● Test suite failed to run

    Cannot find module &apos;./absent&apos; from &apos;unloadable.test.js&apos;

    &gt; 1 | require(&quot;./absent&quot;);
        | ^
      2 |
      3 | // Verifies: FAILED-6
      4 | test(&quot;loads&quot;, () =&gt; {});
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="unloadable.test.js" time="0">
      <failure>{&quot;code&quot;:&quot;MODULE_NOT_FOUND&quot;,&quot;hint&quot;:&quot;&quot;,&quot;requireStack&quot;:[&quot;/project/unloadable.test.js&quot;],&quot;siblingWithSimilarExtensionFound&quot;:false,&quot;moduleName&quot;:&quot;./absent&quot;,&quot;_originalMessage&quot;:&quot;Cannot find module &apos;./absent&apos; from &apos;unloadable.test.js&apos;&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>