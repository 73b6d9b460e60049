<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="19" failures="7" errors="0" time="0.163496265">
    <testsuite name="bank/total.test.cjs" tests="1" failures="0" errors="0" skipped="0" time="0.01136849">
        <testcase classname="bank/total.test.cjs" name="an account &gt; adds up" time="0.009788025">
        </testcase>
    </testsuite>
    <testsuite name="shop/hooks.test.cjs" tests="10" failures="5" errors="0" skipped="0" time="0.061838043">
        <testcase classname="shop/hooks.test.cjs" name="a store &gt; saves" time="0.041331944">
            <failure message="The expression evaluated to a falsy value:

  assert.ok(false)
" type="AssertionError">
AssertionError: The expression evaluated to a falsy value:

  assert.ok(false)


- Expected
+ Received

- true
+ false
            </failure>
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="Till &gt; rings" time="0.002440281">
            <failure message="The expression evaluated to a falsy value:

  assert.ok(false)
" type="AssertionError">
AssertionError: The expression evaluated to a falsy value:

  assert.ok(false)


- Expected
+ Received

- true
+ false
            </failure>
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="Till &gt; opens" time="0.000319034">
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="rates &gt; has a table" time="0.000230172">
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="rates &gt; low" time="0.000139296">
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="rates &gt; zero" time="0.005245063">
            <failure message="The expression evaluated to a falsy value:

  assert.ok(row.rate)
" type="AssertionError">
AssertionError: The expression evaluated to a falsy value:

  assert.ok(row.rate)


- Expected:
true

+ Received:
0
            </failure>
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="a queue &gt; starts empty" time="0.000187839">
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="a stack &gt; starts empty" time="0.000926886">
            <failure message="1 == 0" type="AssertionError">
AssertionError: 1 == 0

- Expected
+ Received

- 0
+ 1
            </failure>
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="a stack &gt; pops" time="0.000190092">
        </testcase>
        <testcase classname="shop/hooks.test.cjs" name="rejects later" time="0.000403679">
            <failure message="late" type="Error">
Error: late
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="shop/total.test.cjs" tests="8" failures="2" errors="0" skipped="1" time="0.090289732">
        <testcase classname="shop/total.test.cjs" name="adds up" time="0.010822269">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; adds up" time="0.026795703">
            <failure message="3 == 4" type="AssertionError">
AssertionError: 3 == 4

- Expected
+ Received

- 4
+ 3
            </failure>
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; when empty &gt; costs &lt;nothing&gt; &amp; isn&apos;t &quot;free&quot;" time="0.000614532">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; needs a till" time="0">
            <skipped/>
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; holds 1 things" time="0.00041746">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; holds 2 things" time="0.000586471">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; 1 is in stock" time="0.000304402">
        </testcase>
        <testcase classname="shop/total.test.cjs" name="a basket &gt; 0 is in stock" time="0.047823416">
            <failure message="The expression evaluated to a falsy value:

  assert.ok(count)
" type="AssertionError">
AssertionError: The expression evaluated to a falsy value:

  assert.ok(count)


- Expected:
true

+ Received:
0
            </failure>
        </testcase>
    </testsuite>
</testsuites>
