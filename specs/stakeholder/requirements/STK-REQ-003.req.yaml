id: STK-REQ-003
status: approved
description: >-
    Teams with old findings need to gate new ones at once, and show the state to an assessor.
stakeholder:
    acceptance_criteria:
        - id: AC-1
          text: A pull request fails only on what it brought.
        - id: AC-2
          text: One offline page shows findings, requirements and coverage.
