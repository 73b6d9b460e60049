id: SW-REQ-002
status: approved
description: >-
    The duplicate check shall report each group of live contracts whose caller, callee and
    signature are equal apart from spacing and case, once, in the spelling of its lowest id.
component: checks
traces:
    satisfies:
        - SYS-REQ-002
