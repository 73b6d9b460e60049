*** Settings ***
Suite Teardown    Fail    1 leak

*** Test Cases ***
# Verifies: FAILED-3
Opens
    No Operation
