id: SW-REQ-857
status: approved
description: >-
    The title page of the dossier shall state how many requirements are verified and approved as
    they stand, and which checks are turned off.
component: cli
traces:
    satisfies:
        - SYS-REQ-009
