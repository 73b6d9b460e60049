id: SYS-REQ-002
status: approved
description: The shop shall address each invoice to the account's holder.
traces:
    satisfies:
        - STK-REQ-001
