id: SW-REQ-665
status: approved
description: >-
    The supersede command shall list what only the closed requirement holds, carry it over on
    request, and warn of a replacement that describes another call.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
