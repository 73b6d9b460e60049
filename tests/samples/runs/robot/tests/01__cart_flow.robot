*** Test Cases ***
# Verifies: PASSED-1
Opens
    No Operation

# Verifies: FAILED-1
Adds Up
    Should Be Equal    1    2

# Verifies: SKIPPED-1
Rings
    Skip

# Verifies: FAILED-2
Closes
    No Operation
    [Teardown]    Fail    left open

Refunds
    No Operation
    # Verifies: PASSED-2

*** Keywords ***
Pay
    No Operation
