id: SW-REQ-738
status: approved
description: >-
    A file in UTF-8, UTF-16, UTF-32 or, where allowed, Windows-1252 shall read as the same text, and
    be written back with its encoding, byte-order mark and line ends.
component: readers
traces:
    satisfies:
        - SYS-REQ-001
