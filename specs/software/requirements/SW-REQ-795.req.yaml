id: SW-REQ-795
status: approved
description: >-
    A breaking change shall name the contracts and call sites of its consumers in every named
    repository.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
