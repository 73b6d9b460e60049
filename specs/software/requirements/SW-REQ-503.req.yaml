id: SW-REQ-503
status: approved
description: >-
    Importing again shall change only what the source changed, and shall neither delete a
    requirement nor revive one that was closed locally.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
