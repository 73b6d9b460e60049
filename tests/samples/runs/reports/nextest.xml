<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="7" failures="4" errors="0" time="0.380">
    <testsuite name="shop" tests="5" disabled="0" errors="0" failures="3">
        <testcase name="tests::adds" classname="shop" time="0.024">
        </testcase>
        <testcase name="tests::parses" classname="shop" time="0.036">
            <failure message="Error: &quot;wrong&quot;" type="test failure with exit code 101">Error: &quot;wrong&quot;</failure>
            
            
        </testcase>
        <testcase name="tests::refuses" classname="shop" time="0.028">
            <failure message="note: test did not panic as expected at src/lib.rs:12:8" type="test failure with exit code 101">note: test did not panic as expected at src/lib.rs:12:8</failure>
            
            
        </testcase>
        <testcase name="till::tests::rings" classname="shop" time="0.018">
        </testcase>
        <testcase name="till::tests::adds" classname="shop" time="0.340">
            <failure message="thread &apos;till::tests::adds&apos; (22508) panicked at src/till.rs:7:9" type="test failure with exit code 101">thread &apos;till::tests::adds&apos; (22508) panicked at src/till.rs:7:9:
wrong
stack backtrace:
   0: __rustc::rust_begin_unwind
   1: core::panicking::panic_fmt
   2: shop::till::tests::adds
   3: shop::till::tests::adds::{{closure}}
   4: core::ops::function::FnOnce::call_once
   5: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.</failure>
            
            
        </testcase>
    </testsuite>
    <testsuite name="shop::flow" tests="2" disabled="0" errors="0" failures="1">
        <testcase name="aborts" classname="shop::flow" time="0.055">
            <failure message="process aborted with signal 6 (SIGABRT)" type="test abort">process aborted with signal 6 (SIGABRT)</failure>
            
            
        </testcase>
        <testcase name="adds" classname="shop::flow" time="0.038">
        </testcase>
    </testsuite>
</testsuites>
