id: SW-REQ-404
status: approved
description: >-
    The commit hook and the action shall audit the whole project, and fail when the audit does.
traces:
    satisfies:
        - SYS-REQ-009
    implemented_by_extra:
        - action.yml
        - .pre-commit-hooks.yaml
