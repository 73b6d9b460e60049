<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="JUnit Jupiter" tests="17" skipped="2" failures="7" errors="1" time="0.801">

<testcase name="isSmall()" classname="shop.MemoryTest" time="0">

</testcase>
<testcase name="assumes()" classname="shop.CartTest" time="0.009">
<skipped><![CDATA[org.opentest4j.TestAbortedException: Assumption failed: assumption is not true
]]></skipped>

</testcase>
<testcase name="rings()" classname="shop.CartTest" time="0">
<skipped><![CDATA[void shop.CartTest.rings() is @Disabled]]></skipped>

</testcase>
<testcase name="startsEmpty()" classname="shop.DiskTest" time="0.099">
<failure message="expected: &lt;0&gt; but was: &lt;1&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <0> but was: <1>
]]></failure>

</testcase>
<testcase name="total()" classname="shop.CartTest" time="0.007">
<error type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException
]]></error>

</testcase>
<testcase name="opens()" classname="shop.TillTest" time="0">
<failure message="no till" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: no till
]]></failure>

</testcase>
<testcase name="opens()" classname="shop.CartTest$WhenEmpty" time="0.009">
<failure message="wrong" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: wrong
]]></failure>

</testcase>
<testcase name="startsEmpty()" classname="shop.MemoryTest" time="0">

</testcase>
<testcase name="adds()" classname="shop.CartTest" time="0.004">
<failure message="wrong" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: wrong
]]></failure>

</testcase>
<testcase name="lends()" classname="shop.PoolTest" time="0.014">
<failure message="1 leak" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: 1 leak
]]></failure>

</testcase>
<testcase name="rates()[1]" classname="shop.CartTest" time="0.009">
<failure message="wrong" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: wrong
]]></failure>

</testcase>
<testcase name="isSmall()" classname="shop.DiskTest" time="0">

</testcase>
<testcase name="reads(String)[2]" classname="shop.CartTest" time="0.014">
<failure message="expected: &lt;a.txt&gt; but was: &lt;docs/a (1).txt&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <a.txt> but was: <docs/a (1).txt>
]]></failure>

</testcase>
<testcase name="repeats()[2]" classname="shop.CartTest" time="0">

</testcase>
<testcase name="reads(String)[1]" classname="shop.CartTest" time="0.069">

</testcase>
<testcase name="repeats()[1]" classname="shop.CartTest" time="0.006">

</testcase>
<testcase name="opens()" classname="shop.CartTest" time="0.004">

</testcase>

</testsuite>
