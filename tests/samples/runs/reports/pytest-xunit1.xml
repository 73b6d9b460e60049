<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="4" failures="7" skipped="2" tests="26" time="0.155"><testcase classname="" name="tests.bank.test_unloadable" file="tests/bank/test_unloadable.py" time="0.000"><error message="collection failure">ImportError while importing test module '/project/tests/bank/test_unloadable.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
tests/bank/test_unloadable.py:1: in &lt;module&gt;
    import no_such_module
E   ModuleNotFoundError: No module named 'no_such_module'</error></testcase><testcase classname="tests.bank.test_total" name="test_total" file="tests/bank/test_total.py" line="1" time="0.001"><failure message="assert 3 == 0&#10; +  where 3 = sum([1, 2])">def test_total():
&gt;       assert sum([1, 2]) == 0
E       assert 3 == 0
E        +  where 3 = sum([1, 2])

tests/bank/test_total.py:3: AssertionError</failure></testcase><testcase classname="tests.shop.test_stores.TestMemory" name="test_empty" file="tests/shop/test_stores.py" line="9" time="0.000" /><testcase classname="tests.shop.test_stores.TestMemory" name="test_size" file="tests/shop/test_stores.py" line="13" time="0.000" /><testcase classname="tests.shop.test_stores.TestDisk" name="test_empty" file="tests/shop/test_stores.py" line="9" time="0.000"><failure message="assert 1 == 0&#10; +  where 1 = &lt;tests.shop.test_stores.TestDisk object at 0x7ffa3ed52a50&gt;.size">self = &lt;tests.shop.test_stores.TestDisk object at 0x7ffa3ed52a50&gt;

    def test_empty(self):
&gt;       assert self.size == 0
E       assert 1 == 0
E        +  where 1 = &lt;tests.shop.test_stores.TestDisk object at 0x7ffa3ed52a50&gt;.size

tests/shop/test_stores.py:11: AssertionError</failure></testcase><testcase classname="tests.shop.test_stores.TestDisk" name="test_size" file="tests/shop/test_stores.py" line="22" time="0.000" /><testcase classname="tests.shop.test_stores" name="test_broken_teardown" file="tests/shop/test_stores.py" line="33" time="0.000"><error message="failed on teardown with &quot;RuntimeError: left open&quot;">@pytest.fixture
    def leaky():
        yield
&gt;       raise RuntimeError("left open")
E       RuntimeError: left open

tests/shop/test_stores.py:30: RuntimeError</error></testcase><testcase classname="tests.shop.test_stores" name="test_passes_unexpectedly" file="tests/shop/test_stores.py" line="38" time="0.000"><failure message="[XPASS(strict)] ">[XPASS(strict)] </failure></testcase><testcase classname="tests.shop.test_stores.TestPool" name="test_lends" file="tests/shop/test_stores.py" line="49" time="0.001"><error message="failed on setup with &quot;RuntimeError: no pool&quot;">cls = &lt;class 'tests.shop.test_stores.TestPool'&gt;

    @classmethod
    def setUpClass(cls):
&gt;       raise RuntimeError("no pool")
E       RuntimeError: no pool

tests/shop/test_stores.py:47: RuntimeError</error></testcase><testcase classname="tests.shop.test_total" name="test_total" file="tests/shop/test_total.py" line="6" time="0.000" /><testcase classname="tests.shop.test_total" name="test_total_with_tax" file="tests/shop/test_total.py" line="11" time="0.000"><failure message="assert 3 == 4&#10; +  where 3 = sum([1, 2])">def test_total_with_tax():
&gt;       assert sum([1, 2]) == 4
E       assert 3 == 4
E        +  where 3 = sum([1, 2])

tests/shop/test_total.py:13: AssertionError</failure></testcase><testcase classname="tests.shop.test_total" name="test_every_case_passes[a.b]" file="tests/shop/test_total.py" line="16" time="0.000" /><testcase classname="tests.shop.test_total" name="test_every_case_passes[c::d]" file="tests/shop/test_total.py" line="16" time="0.000" /><testcase classname="tests.shop.test_total" name="test_every_case_passes[[e]/f]" file="tests/shop/test_total.py" line="16" time="0.000" /><testcase classname="tests.shop.test_total" name="test_one_case_fails[1]" file="tests/shop/test_total.py" line="21" time="0.000" /><testcase classname="tests.shop.test_total" name="test_one_case_fails[0]" file="tests/shop/test_total.py" line="21" time="0.000"><failure message="assert 0">number = 0

    @pytest.mark.parametrize("number", [1, 0, 2])
    def test_one_case_fails(number):
        """Verifies: FAILED-2"""
&gt;       assert number
E       assert 0

tests/shop/test_total.py:25: AssertionError</failure></testcase><testcase classname="tests.shop.test_total" name="test_one_case_fails[2]" file="tests/shop/test_total.py" line="21" time="0.000" /><testcase classname="tests.shop.test_total" name="test_till" file="tests/shop/test_total.py" line="28" time="0.000"><skipped type="pytest.skip" message="needs a till">/project/tests/shop/test_total.py:29: needs a till</skipped></testcase><testcase classname="tests.shop.test_total" name="test_known_fault" file="tests/shop/test_total.py" line="34" time="0.000"><skipped type="pytest.xfail" message="" /></testcase><testcase classname="tests.shop.test_total" name="test_broken_setup" file="tests/shop/test_total.py" line="40" time="0.000"><error message="failed on setup with &quot;file /project/tests/shop/test_total.py, line 41&#10;  def test_broken_setup(no_such_fixture):&#10;E       fixture 'no_such_fixture' not found&#10;&gt;       available fixtures: cache, capfd, capfdbinary, caplog, capsys, capsysbinary, capteesys, doctest_namespace, monkeypatch, platformdirs_isolated, pytestconfig, record_property, record_testsuite_property, record_xml_attribute, recwarn, subtests, testrun_uid, tmp_path, tmp_path_factory, tmpdir, tmpdir_factory, worker_id&#10;[+3 more lines; full report in element text]">file /project/tests/shop/test_total.py, line 41
  def test_broken_setup(no_such_fixture):
E       fixture 'no_such_fixture' not found
&gt;       available fixtures: cache, capfd, capfdbinary, caplog, capsys, capsysbinary, capteesys, doctest_namespace, monkeypatch, platformdirs_isolated, pytestconfig, record_property, record_testsuite_property, record_xml_attribute, recwarn, subtests, testrun_uid, tmp_path, tmp_path_factory, tmpdir, tmpdir_factory, worker_id
&gt;       use 'pytest --fixtures [testpath]' for help on them.

/project/tests/shop/test_total.py:41</error></testcase><testcase classname="tests.shop.test_total.TestBasket" name="test_empty" file="tests/shop/test_total.py" line="52" time="0.000" /><testcase classname="tests.shop.test_total.TestBasket" name="test_total" file="tests/shop/test_total.py" line="55" time="0.000"><failure message="assert 0 == 1&#10; +  where 0 = sum([])">self = &lt;tests.shop.test_total.TestBasket object at 0x7ffa3ed32510&gt;

    def test_total(self):
&gt;       assert sum([]) == 1
E       assert 0 == 1
E        +  where 0 = sum([])

tests/shop/test_total.py:57: AssertionError</failure></testcase><testcase classname="tests.shop.test_total.TestHeir" name="test_inherited" file="tests/shop/test_total.py" line="61" time="0.000" /><testcase classname="tests.shop.test_total.TestParts" name="test_subtests" file="tests/shop/test_total.py" line="71" time="0.003"><failure message="AssertionError: 0 is not true">self = &lt;tests.shop.test_total.TestParts testMethod=test_subtests&gt;

    def test_subtests(self):
        for number in (1, 0):
            with self.subTest(number=number):
&gt;               self.assertTrue(number)
E               AssertionError: 0 is not true

tests/shop/test_total.py:75: AssertionError</failure></testcase></testsuite></testsuites>