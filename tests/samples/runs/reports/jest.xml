<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="19" failures="7" errors="0" time="0.726">
  <testsuite name="a store" errors="0" failures="5" skipped="0" time="0.272" tests="10">
    <testcase classname="a store saves" name="a store saves" time="0.011">
      <failure>assert(received)

Expected value to be equal to:
  true
Received:
  false
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
    <testcase classname="Till rings" name="Till rings" time="0.002">
      <failure>assert(received)

Expected value to be equal to:
  true
Received:
  false
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
    <testcase classname="Till opens" name="Till opens" time="0.004">
    </testcase>
    <testcase classname="rates has a table" name="rates has a table" time="0">
    </testcase>
    <testcase classname="rates low" name="rates low" time="0.001">
    </testcase>
    <testcase classname="rates zero" name="rates zero" time="0.022">
      <failure>assert(received)

Expected value to be equal to:
  true
Received:
  0

Difference:

  Comparing two different types of values. Expected boolean but received number.
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
    <testcase classname="a queue starts empty" name="a queue starts empty" time="0.001">
    </testcase>
    <testcase classname="a stack starts empty" name="a stack starts empty" time="0.043">
      <failure>assert.equal(received, expected)

Expected value to be equal to:
  0
Received:
  1
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
    <testcase classname="a stack pops" name="a stack pops" time="0.003">
    </testcase>
    <testcase classname=" rejects later" name=" rejects later" time="0.009">
      <failure>Error: late
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="2" skipped="1" time="0.132" tests="8">
    <testcase classname=" adds up" name=" adds up" time="0.003">
    </testcase>
    <testcase classname="a basket adds up" name="a basket adds up" time="0.002">
      <failure>assert.equal(received, expected)

Expected value to be equal to:
  4
Received:
  3
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
    <testcase classname="a basket when empty costs &lt;nothing&gt; &amp; isn&apos;t &quot;free&quot;" name="a basket when empty costs &lt;nothing&gt; &amp; isn&apos;t &quot;free&quot;" time="0.016">
    </testcase>
    <testcase classname="a basket needs a till" name="a basket needs a till" time="0">
      <skipped/>
    </testcase>
    <testcase classname="a basket holds 1 things" name="a basket holds 1 things" time="0">
    </testcase>
    <testcase classname="a basket holds 2 things" name="a basket holds 2 things" time="0.001">
    </testcase>
    <testcase classname="a basket 1 is in stock" name="a basket 1 is in stock" time="0">
    </testcase>
    <testcase classname="a basket 0 is in stock" name="a basket 0 is in stock" time="0.012">
      <failure>assert(received)

Expected value to be equal to:
  true
Received:
  0

Difference:

  Comparing two different types of values. Expected boolean but received number.
    at runTest (/lib/index.js:315:7)</failure>
    </testcase>
  </testsuite>
  <testsuite name="an account" errors="0" failures="0" skipped="0" time="0.074" tests="1">
    <testcase classname="an account adds up" name="an account adds up" time="0.001">
    </testcase>
  </testsuite>
</testsuites>