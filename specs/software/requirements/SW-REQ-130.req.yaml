id: SW-REQ-130
status: approved
description: >-
    A fingerprint shall cover every authored field of a requirement, and shall not depend on
    bookkeeping or on how the YAML is laid out.
component: model
traces:
    satisfies:
        - SYS-REQ-005
