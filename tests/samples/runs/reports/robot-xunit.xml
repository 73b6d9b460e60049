<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Tests" tests="6" errors="0" failures="3" skipped="1" time="0.113">
<testsuite name="Cart Flow" tests="5" errors="0" failures="2" skipped="1" time="0.018">
<testcase classname="Tests.Cart Flow" name="Opens" time="0.002">
</testcase>
<testcase classname="Tests.Cart Flow" name="Adds Up" time="0.002">
<failure message="1 != 2" type="AssertionError"/>
</testcase>
<testcase classname="Tests.Cart Flow" name="Rings" time="0.001">
<skipped message="Skipped with Skip keyword." type="SkipExecution"/>
</testcase>
<testcase classname="Tests.Cart Flow" name="Closes" time="0.001">
<failure message="Teardown failed:&#10;left open" type="AssertionError"/>
</testcase>
<testcase classname="Tests.Cart Flow" name="Refunds" time="0.001">
</testcase>
</testsuite>
<testsuite name="Pool" tests="1" errors="0" failures="1" skipped="0" time="0.011">
<testcase classname="Tests.Pool" name="Opens" time="0.004">
<failure message="Parent suite teardown failed:&#10;1 leak" type="AssertionError"/>
</testcase>
</testsuite>
</testsuite>
