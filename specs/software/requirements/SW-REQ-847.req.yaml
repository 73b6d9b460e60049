id: SW-REQ-847
version: 1
status: approved
component: readers
description: "OpenFastTrace items in AsciiDoc shall be read in place, with their links and needed coverage."
rationale: Some projects keep their whole specification in that form.
traces:
    satisfies:
        - SYS-REQ-011
