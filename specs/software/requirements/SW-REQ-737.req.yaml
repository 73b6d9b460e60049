id: SW-REQ-737
status: approved
description: >-
    Every type that a public function returns, or a public class holds, shall be importable from a
    public module.
component: api
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/api/__init__.py
