id: SW-REQ-796
status: approved
description: >-
    A base revision shall see a submodule or a pinned repository at the commit that it recorded,
    and any other repository as it is today.
component: project
traces:
    satisfies:
        - SYS-REQ-006
