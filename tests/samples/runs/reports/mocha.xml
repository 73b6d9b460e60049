<testsuite name="Mocha Tests" tests="9" failures="0" errors="2" skipped="1" timestamp="Fri, 25 Dec 2026 12:40:45 GMT" time="0.056">
<testcase classname="" name="adds up" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="an account" name="adds up" file="/project/bank/total.test.cjs" time="0"/>
<testcase classname="a basket" name="adds up" file="/project/shop/total.test.cjs" time="0.007"><failure>3 == 4

      + expected - actual

      -3
      +4
      
AssertionError [ERR_ASSERTION]: 3 == 4
    at Context.&#x3C;anonymous&#x3E; (shop/total.test.cjs:10:30)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="a basket" name="needs a till" file="/project/shop/total.test.cjs" time="0"><skipped/></testcase>
<testcase classname="a basket" name="holds 1 things" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="a basket" name="holds 2 things" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="a basket" name="1 is in stock" file="/project/shop/total.test.cjs" time="0"/>
<testcase classname="a basket" name="0 is in stock" file="/project/shop/total.test.cjs" time="0.037"><failure>The expression evaluated to a falsy value:

  assert.ok(count)

AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:

  assert.ok(count)

    at Context.&#x3C;anonymous&#x3E; (shop/total.test.cjs:27:45)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="a basket when empty" name="costs &#x3C;nothing&#x3E; &#x26; isn&#x27;t &#x22;free&#x22;" file="/project/shop/total.test.cjs" time="0"/>
</testsuite>
