<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="an account" time="0.006515" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="localhost">
		<testcase name="adds up" time="0.002642" classname="test"/>
	</testsuite>
	<testcase name="adds up" time="0.003147" classname="test"/>
	<testsuite name="a basket" time="0.055309" disabled="0" errors="0" tests="7" failures="2" skipped="1" hostname="localhost">
		<testcase name="adds up" time="0.003707" classname="test" failure="3 == 4">
			<failure type="testCodeFailure" message="3 == 4">
Error [ERR_TEST_FAILURE]: 3 == 4
    at new Promise (&lt;anonymous>)
    at Array.map (&lt;anonymous>) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 3 == 4
      at TestContext.&lt;anonymous> (/project/shop/total.test.cjs:10:30)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.start (node:internal/test_runner/test:702:17)
      at node:internal/test_runner/test:1133:71
      at node:internal/per_context/primordials:482:82
      at new Promise (&lt;anonymous>)
      at new SafePromise (node:internal/per_context/primordials:450:29)
      at node:internal/per_context/primordials:482:9
      at Array.map (&lt;anonymous>) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 3,
    expected: 4,
    operator: '=='
  }
}
			</failure>
		</testcase>
		<testsuite name="when empty" time="0.001316" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="localhost">
			<testcase name="costs &lt;nothing> &amp; isn't &amp;quot;free&amp;quot;" time="0.000677" classname="test"/>
		</testsuite>
		<testcase name="needs a till" time="0.000371" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="holds 1 things" time="0.000357" classname="test"/>
		<testcase name="holds 2 things" time="0.000294" classname="test"/>
		<testcase name="1 is in stock" time="0.000417" classname="test"/>
		<testcase name="0 is in stock" time="0.046310" classname="test" failure="The expression evaluated to a falsy value:  assert.ok(count)">
			<failure type="testCodeFailure" message="The expression evaluated to a falsy value:  assert.ok(count)">
[Error [ERR_TEST_FAILURE]: The expression evaluated to a falsy value:

  assert.ok(count)
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  
    assert.ok(count)
  
      at TestContext.&lt;anonymous> (/project/shop/total.test.cjs:27:45)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 0,
    expected: true,
    operator: '=='
  }
}
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 9 -->
	<!-- suites 3 -->
	<!-- pass 6 -->
	<!-- fail 2 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 1316.822698 -->
</testsuites>
