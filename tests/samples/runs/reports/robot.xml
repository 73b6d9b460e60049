<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2026-12-25T17:27:48.817852" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/project/tests">
<suite id="s1-s1" name="Cart Flow" source="/project/tests/01__cart_flow.robot">
<test id="s1-s1-t1" name="Opens" line="3">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2026-12-25T17:27:48.933799" elapsed="0.000806"/>
</kw>
<status status="PASS" start="2026-12-25T17:27:48.930569" elapsed="0.004338"/>
</test>
<test id="s1-s1-t2" name="Adds Up" line="7">
<kw name="Should Be Equal" owner="BuiltIn">
<msg time="2026-12-25T17:27:48.942410" level="FAIL">1 != 2</msg>
<arg>1</arg>
<arg>2</arg>
<doc>Fails if the given objects are unequal.</doc>
<status status="FAIL" start="2026-12-25T17:27:48.941189" elapsed="0.001790">1 != 2</status>
</kw>
<status status="FAIL" start="2026-12-25T17:27:48.937933" elapsed="0.005580">1 != 2</status>
</test>
<test id="s1-s1-t3" name="Rings" line="11">
<kw name="Skip" owner="BuiltIn">
<msg time="2026-12-25T17:27:48.951524" level="SKIP">Skipped with Skip keyword.</msg>
<doc>Stops the current test or task and sets its status to SKIP.</doc>
<status status="SKIP" start="2026-12-25T17:27:48.950796" elapsed="0.000864">Skipped with Skip keyword.</status>
</kw>
<status status="SKIP" start="2026-12-25T17:27:48.948057" elapsed="0.003821">Skipped with Skip keyword.</status>
</test>
<test id="s1-s1-t4" name="Closes" line="15">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2026-12-25T17:27:48.955665" elapsed="0.000551"/>
</kw>
<kw name="Fail" owner="BuiltIn" type="TEARDOWN">
<msg time="2026-12-25T17:27:48.957887" level="FAIL">left open</msg>
<arg>left open</arg>
<doc>Fails the test or task with the given message and optionally alters its tags.</doc>
<status status="FAIL" start="2026-12-25T17:27:48.957309" elapsed="0.000720">left open</status>
</kw>
<status status="FAIL" start="2026-12-25T17:27:48.955022" elapsed="0.003123">Teardown failed:
left open</status>
</test>
<test id="s1-s1-t5" name="Refunds" line="19">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2026-12-25T17:27:48.968868" elapsed="0.000391"/>
</kw>
<status status="PASS" start="2026-12-25T17:27:48.961228" elapsed="0.008184"/>
</test>
<status status="FAIL" start="2026-12-25T17:27:48.922953" elapsed="0.046935"/>
</suite>
<suite id="s1-s2" name="Pool" source="/project/tests/pool.robot">
<test id="s1-s2-t1" name="Opens" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2026-12-25T17:27:48.971798" elapsed="0.000236"/>
</kw>
<status status="PASS" start="2026-12-25T17:27:48.971470" elapsed="0.000653"/>
</test>
<kw name="Fail" owner="BuiltIn" type="TEARDOWN">
<msg time="2026-12-25T17:27:48.975057" level="FAIL">1 leak</msg>
<arg>1 leak</arg>
<doc>Fails the test or task with the given message and optionally alters its tags.</doc>
<status status="FAIL" start="2026-12-25T17:27:48.974243" elapsed="0.000917">1 leak</status>
</kw>
<status status="FAIL" start="2026-12-25T17:27:48.970282" elapsed="0.004980">Suite teardown failed:
1 leak</status>
</suite>
<status status="FAIL" start="2026-12-25T17:27:48.819257" elapsed="0.158999"/>
</suite>
<statistics>
<total>
<stat pass="2" fail="3" skip="1">All Tests</stat>
</total>
<tag>
</tag>
<suite>
<stat name="Tests" id="s1" pass="2" fail="3" skip="1">Tests</stat>
<stat name="Cart Flow" id="s1-s1" pass="2" fail="2" skip="1">Tests.Cart Flow</stat>
<stat name="Pool" id="s1-s2" pass="0" fail="1" skip="0">Tests.Pool</stat>
</suite>
</statistics>
<errors>
</errors>
</robot>
