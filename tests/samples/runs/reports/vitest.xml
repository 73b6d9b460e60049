<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="9" failures="2" errors="0" time="0.089010934">
    <testsuite name="bank/total.test.cjs" timestamp="2026-12-25T12:22:53.847Z" hostname="localhost" tests="1" failures="0" errors="0" skipped="0" time="0.009464478">
        <testcase classname="bank/total.test.cjs" name="an account &gt; adds up" time="0.001415163">
        </testcase>
    </testsuite>
    <testsuite name="shop/total.test.cjs" timestamp="2026-12-25T12:22:53.858Z" hostname="localhost" tests="8" failures="2" errors="0" skipped="1" time="0.079546456">
        <testcase classname="shop/total.test.cjs" name="adds up" time="0.001741004">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; adds up" time="0.02483072">
            <failure message="3 == 4" type="AssertionError">
AssertionError: 3 == 4

- Expected
+ Received

- 4
+ 3

 ❯ shop/total.test.cjs:10:30
            </failure>
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; when empty &gt; costs &lt;nothing&gt; &amp; isn&apos;t &quot;free&quot;" time="0.000363946">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; needs a till" time="0">
            <skipped/>
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; holds 1 things" time="0.000301043">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; holds 2 things" time="0.000336855">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; 1 is in stock" time="0.00014014">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; 0 is in stock" time="0.039436993">
            <failure message="The expression evaluated to a falsy value:

  assert.ok(count)
" type="AssertionError">
AssertionError: The expression evaluated to a falsy value:

  assert.ok(count)


- Expected: 
true

+ Received: 
0

 ❯ shop/total.test.cjs:27:45
            </failure>
        </testcase>
    </testsuite>
</testsuites>
