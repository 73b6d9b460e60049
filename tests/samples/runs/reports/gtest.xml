<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="13" failures="6" disabled="1" errors="0" time="0.001" name="AllTests">
  <testsuite name="Cart" tests="4" failures="1" disabled="1" skipped="1" errors="0" time="0">
    <testcase name="Opens" file="cart_test.cc" line="4" status="run" result="completed" time="0" classname="Cart" />
    <testcase name="Adds" file="cart_test.cc" line="9" status="run" result="completed" time="0" classname="Cart">
      <failure message="cart_test.cc:9&#x0A;Expected equality of these values:&#x0A;  1&#x0A;  2" type=""><![CDATA[cart_test.cc:9
Expected equality of these values:
  1
  2]]></failure>
    </testcase>
    <testcase name="DISABLED_Rings" file="cart_test.cc" line="15" status="notrun" result="suppressed" time="0" classname="Cart" />
    <testcase name="Skips" file="cart_test.cc" line="18" status="run" result="skipped" time="0" classname="Cart">
      <skipped message="cart_test.cc:18&#x0A;"><![CDATA[cart_test.cc:18
]]></skipped>
    </testcase>
  </testsuite>
  <testsuite name="Till" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0">
    <testcase name="Opens" file="cart_test.cc" line="12" status="run" result="completed" time="0" classname="Till">
      <failure message="unknown file&#x0A;Unknown C++ exception thrown in the test body." type=""><![CDATA[unknown file
Unknown C++ exception thrown in the test body.]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Stack/0" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0">
    <testcase name="IsSmall" type_param="char" file="cart_test.cc" line="31" status="run" result="completed" time="0" classname="Stack/0" />
  </testsuite>
  <testsuite name="Stack/1" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0">
    <testcase name="IsSmall" type_param="int" file="cart_test.cc" line="31" status="run" result="completed" time="0" classname="Stack/1">
      <failure message="cart_test.cc:31&#x0A;Expected equality of these values:&#x0A;  sizeof(TypeParam)&#x0A;    Which is: 4&#x0A;  1u&#x0A;    Which is: 1" type=""><![CDATA[cart_test.cc:31
Expected equality of these values:
  sizeof(TypeParam)
    Which is: 4
  1u
    Which is: 1]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Pool" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0">
    <testcase name="Frees" file="cart_test.cc" line="37" status="run" result="completed" time="0" classname="Pool">
      <failure message="cart_test.cc:34&#x0A;Failed" type=""><![CDATA[cart_test.cc:34
Failed]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Disk" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0">
    <testcase name="Saves" file="cart_test.cc" line="43" status="run" result="completed" time="0" classname="Disk">
      <failure message="cart_test.cc:40&#x0A;Failed" type=""><![CDATA[cart_test.cc:40
Failed]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Small/Sizes" tests="4" failures="1" disabled="0" skipped="0" errors="0" time="0">
    <testcase name="Fit/0" value_param="1" file="cart_test.cc" line="22" status="run" result="completed" time="0" classname="Small/Sizes" />
    <testcase name="Fit/1" value_param="2" file="cart_test.cc" line="22" status="run" result="completed" time="0" classname="Small/Sizes">
      <failure message="cart_test.cc:22&#x0A;Expected: (GetParam()) &lt; (2), actual: 2 vs 2" type=""><![CDATA[cart_test.cc:22
Expected: (GetParam()) < (2), actual: 2 vs 2]]></failure>
    </testcase>
    <testcase name="ArePositive/0" value_param="1" file="cart_test.cc" line="24" status="run" result="completed" time="0" classname="Small/Sizes" />
    <testcase name="ArePositive/1" value_param="2" file="cart_test.cc" line="24" status="run" result="completed" time="0" classname="Small/Sizes" />
  </testsuite>
</testsuites>
