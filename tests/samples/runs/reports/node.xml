<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="an account" time="0.002099" disabled="0" errors="0" tests="1" failures="0" skipped="0">
		<testcase name="adds up" time="0.001041" classname="test"/>
	</testsuite>
	<testsuite name="a store" time="0.050100" disabled="0" errors="0" tests="1" failures="1" skipped="0">
		<testcase name="saves" time="0.039940" classname="test" failure="failed running beforeEach hook">
			<failure type="hookFailed" message="failed running beforeEach hook">
Error [ERR_TEST_FAILURE]: failed running beforeEach hook
  code: 'ERR_TEST_FAILURE',
  failureType: 'hookFailed',
  cause: AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  
    assert.ok(false)
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: false,
    expected: true,
    operator: '=='
  }
}
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="Till" time="0.010523" disabled="0" errors="0" tests="2" failures="1" skipped="0">
		<testcase name="rings" time="0.001372" classname="test" failure="The expression evaluated to a falsy value:  assert.ok(false)">
			<failure type="testCodeFailure" message="The expression evaluated to a falsy value:  assert.ok(false)">
Error [ERR_TEST_FAILURE]: The expression evaluated to a falsy value:

  assert.ok(false)
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  
    assert.ok(false)
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: false,
    expected: true,
    operator: '=='
  }
}
			</failure>
		</testcase>
		<testcase name="opens" time="0.008668" classname="test"/>
	</testsuite>
	<testsuite name="rates" time="0.001907" disabled="0" errors="0" tests="3" failures="1" skipped="0">
		<testcase name="has a table" time="0.000247" classname="test"/>
		<testcase name="low" time="0.000178" classname="test"/>
		<testcase name="zero" time="0.000927" classname="test" failure="The expression evaluated to a falsy value:  assert.ok(row.rate)">
			<failure type="testCodeFailure" message="The expression evaluated to a falsy value:  assert.ok(row.rate)">
[Error [ERR_TEST_FAILURE]: The expression evaluated to a falsy value:

  assert.ok(row.rate)
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  
    assert.ok(row.rate)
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
	<testsuite name="a queue" time="0.006981" disabled="0" errors="0" tests="1" failures="0" skipped="0">
		<testcase name="starts empty" time="0.000323" classname="test"/>
	</testsuite>
	<testsuite name="a stack" time="0.001802" disabled="0" errors="0" tests="2" failures="1" skipped="0">
		<testcase name="starts empty" time="0.001195" classname="test" failure="1 == 0">
			<failure type="testCodeFailure" message="1 == 0">
Error [ERR_TEST_FAILURE]: 1 == 0
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 1 == 0
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 1,
    expected: 0,
    operator: '=='
  }
}
			</failure>
		</testcase>
		<testcase name="pops" time="0.000337" classname="test"/>
	</testsuite>
	<testcase name="rejects later" time="0.005069" classname="test" failure="late">
		<failure type="testCodeFailure" message="late">
[Error [ERR_TEST_FAILURE]: late] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: late
}
		</failure>
	</testcase>
	<testcase name="adds up" time="0.005823" classname="test"/>
	<testsuite name="a basket" time="0.016475" disabled="0" errors="0" tests="7" failures="2" skipped="1">
		<testcase name="adds up" time="0.001853" classname="test" failure="3 == 4">
			<failure type="testCodeFailure" message="3 == 4">
Error [ERR_TEST_FAILURE]: 3 == 4
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 3 == 4
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 3,
    expected: 4,
    operator: '=='
  }
}
			</failure>
		</testcase>
		<testsuite name="when empty" time="0.000583" disabled="0" errors="0" tests="1" failures="0" skipped="0">
			<testcase name="costs &lt;nothing> &amp; isn't &amp;quot;free&amp;quot;" time="0.000295" classname="test"/>
		</testsuite>
		<testcase name="needs a till" time="0.000233" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="holds 1 things" time="0.000191" classname="test"/>
		<testcase name="holds 2 things" time="0.000135" classname="test"/>
		<testcase name="1 is in stock" time="0.000188" classname="test"/>
		<testcase name="0 is in stock" time="0.012090" classname="test" failure="The expression evaluated to a falsy value:  assert.ok(count)">
			<failure type="testCodeFailure" message="The expression evaluated to a falsy value:  assert.ok(count)">
[Error [ERR_TEST_FAILURE]: The expression evaluated to a falsy value:

  assert.ok(count)
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  
    assert.ok(count)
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
	<!-- tests 19 -->
	<!-- suites 8 -->
	<!-- pass 11 -->
	<!-- fail 7 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 1023.946793 -->
</testsuites>
