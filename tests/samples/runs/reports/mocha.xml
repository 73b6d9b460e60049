<testsuite name="Mocha Tests" tests="18" failures="0" errors="7" skipped="0" time="0.041">
<testcase classname="" name="rejects later" file="/project/shop/hooks.test.cjs" time="0.001"><failure>late
Error: late
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="" name="adds up" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="an account" name="adds up" file="/project/bank/total.test.cjs" time="0"/>
<testcase classname="a store" name="&#x22;before each&#x22; hook for &#x22;saves&#x22;" file="/project/shop/hooks.test.cjs" time="0.018"><failure>The expression evaluated to a falsy value:

  assert.ok(false)


      + expected - actual

      -false
      +true
      
AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:

  assert.ok(false)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="Till" name="rings" file="/project/shop/hooks.test.cjs" time="0.001"><failure>The expression evaluated to a falsy value:

  assert.ok(false)


      + expected - actual

      -false
      +true
      
AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:

  assert.ok(false)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="Till" name="opens" file="/project/shop/hooks.test.cjs" time="0"/>
<testcase classname="rates" name="has a table" file="/project/shop/hooks.test.cjs" time="0"/>
<testcase classname="rates" name="low" file="/project/shop/hooks.test.cjs" time="0"/>
<testcase classname="rates" name="zero" file="/project/shop/hooks.test.cjs" time="0.001"><failure>The expression evaluated to a falsy value:

  assert.ok(row.rate)

AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:

  assert.ok(row.rate)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="a queue" name="starts empty" file="/project/shop/hooks.test.cjs" time="0"/>
<testcase classname="a stack" name="starts empty" file="/project/shop/hooks.test.cjs" time="0.001"><failure>1 == 0

      + expected - actual

      -1
      +0
      
AssertionError [ERR_ASSERTION]: 1 == 0
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="a stack" name="pops" file="/project/shop/hooks.test.cjs" time="0"/>
<testcase classname="a basket" name="adds up" file="/project/shop/total.test.cjs" time="0"><failure>3 == 4

      + expected - actual

      -3
      +4
      
AssertionError [ERR_ASSERTION]: 3 == 4
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="a basket" name="needs a till" file="/project/shop/total.test.cjs" time="0"><skipped/></testcase>
<testcase classname="a basket" name="holds 1 things" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="a basket" name="holds 2 things" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="a basket" name="1 is in stock" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="a basket" name="0 is in stock" file="/project/shop/total.test.cjs" time="0.006"><failure>The expression evaluated to a falsy value:

  assert.ok(count)

AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:

  assert.ok(count)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="a basket when empty" name="costs &#x3C;nothing&#x3E; &#x26; isn&#x27;t &#x22;free&#x22;" file="/project/shop/total.test.cjs" time="0"/>
</testsuite>
