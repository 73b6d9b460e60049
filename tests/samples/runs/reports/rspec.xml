<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="7" skipped="1" failures="4" errors="0" time="0.073154">

<testcase classname="spec.cart_spec" name="Cart opens" file="./spec/cart_spec.rb" time="0.006585"></testcase>
<testcase classname="spec.cart_spec" name="Cart rings" file="./spec/cart_spec.rb" time="0.000010"><skipped/></testcase>
<testcase classname="spec.cart_spec" name="Cart#total adds up" file="./spec/cart_spec.rb" time="0.062260"><failure message="
expected: 2
     got: 1

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&quot;adds up&quot;) { expect(1).to eq 2 }

  expected: 2
       got: 1

  (compared using ==)
./spec/cart_spec.rb:14:in `block (3 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart#total is a number" file="./spec/cart_spec.rb" time="0.000137"></testcase>
<testcase classname="spec.cart_spec" name="Cart when full is expected to be nil" file="./spec/cart_spec.rb" time="0.001343"><failure message="expected: nil
     got: #&lt;Cart:0x00007f6badf515c0&gt;" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it { is_expected.to be_nil }

  expected: nil
       got: #&lt;Cart:0x00007f6badf515c0&gt;
./spec/cart_spec.rb:25:in `block (3 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart on disk saves" file="./spec/cart_spec.rb" time="0.000004"><failure message="no disk" type="RuntimeError">Failure/Error: before(:context) { raise &quot;no disk&quot; }

RuntimeError:
  no disk
./spec/cart_spec.rb:29:in `block (3 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart behaves like a list starts empty" file="./spec/cart_spec.rb" time="0.000180"><failure message="
expected: 0
     got: 1

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&quot;starts empty&quot;) { expect(length).to eq 0 }

  expected: 0
       got: 1

  (compared using ==)
Shared Example Group: &quot;a list&quot; called from ./spec/cart_spec.rb:35
./spec/cart_spec.rb:5:in `block (2 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
</testsuite>
